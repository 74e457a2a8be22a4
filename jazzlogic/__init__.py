"""Harmonic analysis of jazz chord charts."""
