"""Charts: chord symbols, musical form and the formats that hold them."""
