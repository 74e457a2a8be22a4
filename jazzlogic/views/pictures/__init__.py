"""The pictures of a reading. Each is a run of panels, which flow like words on a page."""

from typing import NamedTuple

from jazzlogic.errors import JazzLogicError
from jazzlogic.views import PICTURES
from jazzlogic.views.outline import Outline
from jazzlogic.views.pictures import dependencies, path, sheet, tree
from jazzlogic.views.pictures.panel import Panel

PAGE = 760
PHONE = 360

_MODULES = dict(zip(PICTURES, (sheet, path, dependencies, tree), strict=True))


class Picture(NamedTuple):
    panels: list[Panel]
    caption: str


def draw(picture: str, outline: Outline, width: float = PAGE) -> Picture:
    if picture not in _MODULES:
        raise JazzLogicError(f"there is no picture {picture!r}; choose from {', '.join(PICTURES)}")
    return Picture(_MODULES[picture].draw(outline, width), _MODULES[picture].CAPTION)
