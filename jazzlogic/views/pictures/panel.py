"""A piece of a picture, and the few shapes that are drawn on it. All text is escaped here."""

import cmath
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape

from jazzlogic.views.lettering import cells, wrapped

# In ems, a little over what Helvetica and Arial take.
_LETTER_WIDTHS = {
    char: width
    for chars, width in (
        (" !'(),-./:;I[]fijlrt{|}\\", 0.34),
        ("#$0123456789?Jabcdeghknopqsuvxyz–ø+<>^°", 0.6),
        ("ABCDEFGHKLNOPQRSTUVXYZw&", 0.76),
    )
    for char in chars
}


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    return size * sum(_LETTER_WIDTHS.get(char, 0.95 + 0.1 * (cells(char) > 1)) for char in text)


@dataclass(slots=True)
class Panel:
    """Places are complex numbers, x + yj, with y downward. Styles are classes in picture.css."""

    width: float
    height: float
    parts: list[str] = field(default_factory=list)

    @property
    def markup(self) -> str:
        return "".join(self.parts)

    def include(self, other: "Panel", at: complex) -> None:
        self.parts.append(f'<g transform="translate({_listed([at])})">{other.markup}</g>\n')
        self.width = max(self.width, at.real + other.width)
        self.height = max(self.height, at.imag + other.height)

    def text(self, at: complex, text: str, size: float, style: str = "") -> None:
        if text:
            self.rich_text(at, [(text, False)], size, style)

    def rich_text(
        self, at: complex, pieces: Iterable[tuple[str, bool]], size: float, style: str
    ) -> None:
        """Text in pieces, each with whether it is a superscript."""
        content, lift = "", 0.0
        for piece, is_raised in pieces:
            if is_raised:
                lift = size * 0.35
                content += (
                    f'<tspan dy="{-lift:.1f}" font-size="{size * 0.75:g}">{escape(piece)}</tspan>'
                )
            elif lift and piece:
                content += f'<tspan dy="{lift:.1f}">{escape(piece)}</tspan>'
            else:
                content += escape(piece)
        place = f'x="{at.real:.1f}" y="{at.imag:.1f}"'
        self.parts.append(f'<text {place} font-size="{size:g}" class="{style}">{content}</text>')

    def paragraph(self, text: str, size: float, style: str = "") -> None:
        """Lines of text below all else, for which the panel grows."""
        letters = int(0.92 * self.width * cells(text) / max(text_width(text, size), 1))
        for line in wrapped(text, letters):
            self.text(complex(0, self.height + size), line, size, style)
            self.height += size * 1.4

    def box(self, corner: complex, size: complex, style: str, radius: float = 0) -> None:
        self.parts.append(
            f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{size.real:.1f}" '
            f'height="{size.imag:.1f}" rx="{radius}" class="{style}"/>'
        )

    def line(self, style: str, *places: complex) -> None:
        self._path(style, f"M{_listed(places)}")

    def arrow(self, style: str, *curve: complex, head: bool = True) -> None:
        """A quadratic curve through three places, or a cubic through four."""
        start, *rest = curve
        tip, heading = curve[-1], cmath.rect(1, cmath.phase(curve[-1] - curve[-2]))
        if head:
            rest[-1] -= 5 * heading
        self._path(f"arrow {style}", f"M{_listed([start])}{'QC'[len(rest) - 2]}{_listed(rest)}")
        if head:
            corners = tip, tip + heading * (-7 + 3j), tip + heading * (-7 - 3j)
            self._path(f"head {style}", f"M{_listed(corners)}Z")

    @contextmanager
    def chords(self, chords: Iterable[int], tip: str) -> Iterator[None]:
        """What is drawn inside belongs to these chords, and lights up with them in a page."""
        names = " ".join(map(str, chords))
        self.parts.append(f'<g data-chords="{names}"><title>{escape(tip)}</title>')
        yield
        self.parts.append("</g>")

    def _path(self, style: str, steps: str) -> None:
        self.parts.append(f'<path d="{steps}" class="{style}"/>')


def note(text: str, width: float) -> Panel:
    panel = Panel(width, 0)
    panel.paragraph(text, 12, "faint")
    return panel


def _listed(places: Iterable[complex]) -> str:
    return " ".join(f"{place.real:.1f},{place.imag:.1f}" for place in places)
