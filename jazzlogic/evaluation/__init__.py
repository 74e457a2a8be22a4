"""Scoring analyses against a gold standard."""
