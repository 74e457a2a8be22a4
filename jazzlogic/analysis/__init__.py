"""What a parse gives back: readings of a chart, with their keys and numerals."""
