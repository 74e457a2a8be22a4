"""The solver: a grammar loaded into SWI-Prolog, its chart, and the forests that come back."""
