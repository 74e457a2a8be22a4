"""One picture as an SVG file, under the chart's title."""

from html import escape
from pathlib import Path

from jazzlogic.analysis.result import Analysis
from jazzlogic.views import Options, View, pictures, remarks
from jazzlogic.views.lettering import plain
from jazzlogic.views.outline import Outline, title_of
from jazzlogic.views.pictures.panel import Panel, note

_STYLE = (Path(__file__).parent / "templates" / "picture.css").read_text(encoding="utf-8")
_BORDER = 20
_GAP = 22 + 10j


def body(analysis: Analysis, options: Options) -> str:
    outline = Outline(analysis, options.chosen(analysis))
    panels, caption = pictures.draw(options.picture, outline)
    page = Panel(max(pictures.PAGE, *(panel.width for panel in panels)), 0)
    page.paragraph(title_of(analysis), 22, "bold")
    byline = plain(analysis.chart.composer or ""), remarks.main_key(outline)
    page.paragraph(" · ".join(filter(None, byline)), 13, "faint")
    x = page.width
    for panel in [*panels, note(caption, page.width)]:
        if x + panel.width > page.width:
            x, y = 0, page.height + _GAP.imag
        page.include(panel, complex(x, y))
        x += panel.width + _GAP.real
    width, height = round(page.width) + 2 * _BORDER, round(page.height) + 2 * _BORDER
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="jazzlogic" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}">\n'
        f"<title>{escape(title_of(analysis) or 'Harmonic analysis')}</title>\n"
        f"<style>\n{_STYLE}</style>\n"
        f'<rect width="{width}" height="{height}" class="paper"/>\n'
        f'<g transform="translate({_BORDER},{_BORDER})">\n{page.markup}</g>\n</svg>\n'
    )


VIEW = View(body)
