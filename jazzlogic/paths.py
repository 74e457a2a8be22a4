"""Where the package's own grammar, corpus and model lie."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the top-level folders inside the package; a checkout has them beside it.
_TOP = _PACKAGE / "data" if (_PACKAGE / "data" / "grammar").is_dir() else _PACKAGE.parent

GRAMMAR = _TOP / "grammar"
ANNOTATED = _TOP / "corpus" / "annotated"
MODEL = _PACKAGE / "data" / "default.model"
KEY_MODEL = _PACKAGE / "data" / "main-key.model"
