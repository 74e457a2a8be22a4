"""Fitting the models to an annotated corpus."""
