"""Scoring analyses against a gold standard, and pipelines by cross-validation."""
