"""Annotated corpora: songs whose chords carry the labels of a derivation."""

from jazzlogic.corpus.editions import format_corpus, read_corpus
from jazzlogic.corpus.song import Label, Song

__all__ = ["Label", "Song", "format_corpus", "read_corpus"]
