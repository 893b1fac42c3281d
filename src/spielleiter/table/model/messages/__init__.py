"""The catalogue of the tables' texts in German and English, one module for each topic."""
