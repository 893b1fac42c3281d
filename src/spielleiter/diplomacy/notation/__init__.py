"""Reading orders, in German and English. Nothing is corrected: what is not understood is kept with its flaw."""
