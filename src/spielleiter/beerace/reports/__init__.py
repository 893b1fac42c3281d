"""A round's report and the picture of the track."""
