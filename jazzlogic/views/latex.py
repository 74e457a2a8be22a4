"""The derivation as a LaTeX document, which needs only the packages of a basic installation."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator

from jazzlogic.analysis.result import Analysis
from jazzlogic.views import Options, View, remarks
from jazzlogic.views.figures import NO_DERIVATION, Figure, Node, conclusion, figures, raised
from jazzlogic.views.lettering import formula
from jazzlogic.views.outline import Outline, title_of

_COLUMNS = 6
_LETTERS_A_COLUMN = 20

_HEAD = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.5ex}
\renewcommand{\arraystretch}{1.2}
\raggedright
% \ccgrule{COLUMNS}{NAME} underlines what a rule combines.
\newcommand{\ccgrule}[2]{\multicolumn{#1}{c}{\hrulefill\,{\scriptsize #2}}}
% \ccgfigure{CAPTION}{COLUMNS}{ROWS} shrinks if it is wider than the text.
\newcommand{\ccgfigure}[3]{\par\parbox{\linewidth}{\textbf{#1}\\[1ex]%
  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%
    \small\begin{tabular}{*{#2}{c}}#3\end{tabular}}}\par}
\begin{document}
"""
_SPECIALS = {char: rf"\{char}" for char in "#$%&_{}"} | {
    "\\": r"$\backslash$",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",  # after a row's end, these two would be its arguments
    "*": "{*}",
    "`": "{`}",
    '"': "''",
    "‘": "{`}",
    "’": "'",
    "“": "{``}",
    "”": "''",
    "–": "--",
    "—": "---",
    "−": "$-$",
    "…": r"\dots{}",
    "λ": r"$\lambda$",
    "∧": r"$\wedge$",
    "♭": r"$\flat$",
    "♯": r"$\sharp$",
    "°": r"$^\circ$",
    **dict.fromkeys("Δ∆△▵", r"$\triangle$"),
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "ł": r"\l{}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def body(analysis: Analysis, options: Options) -> str:
    lines = [rf"\section*{{{_text(title_of(analysis) or 'Derivation')}}}"]
    for rank, reading in options.shown(analysis):
        if len(analysis.readings) > 1:
            lines.append(rf"\subsection*{{Reading {rank} ({_text(remarks.chance(reading))})}}")
        outline = Outline(analysis, reading)
        for figure in figures(outline, _COLUMNS):
            lines += [*_figure(figure), *(rf"{_category(join)}\par" for join in figure.joins)]
        if reading.logical_form is None:
            lines.append(NO_DERIVATION)
        else:
            lines.append(rf"{_text(conclusion(outline))}\par")
            lines += (rf"{_form(part)}\allowbreak" for part in formula(reading.logical_form, 40))
    return "\n".join(lines) + "\n"


def _figure(figure: Figure) -> Iterator[str]:
    yield rf"\ccgfigure{{{_text(figure.caption)}}}{{{figure.columns}}}{{"
    yield _row(figure.levels[0], lambda node: _cell(node, _text(node.symbol)))
    for level in figure.levels:
        yield _row(
            level, lambda node: rf"\ccgrule{{{node.end - node.start}}}{{{_text(node.rule)}}}"
        )
        yield _row(level, lambda node: _cell(node, _category(node.category)))
        yield _row(level, lambda node: _cell(node, _stacked(node)))
    yield "}"


def _row(nodes: Iterable[Node], cell: Callable[[Node], str]) -> str:
    cells, column = [], 0
    for node in nodes:
        cells += [""] * (node.start - column) + [cell(node)]
        column = node.end
    return "  " + " & ".join(cells) + r" \\"


def _cell(node: Node, content: str) -> str:
    span = node.end - node.start
    return content if span == 1 else rf"\multicolumn{{{span}}}{{c}}{{{content}}}"


def _stacked(node: Node) -> str:
    lines = [
        _form(line) for line in formula(node.form, _LETTERS_A_COLUMN * (node.end - node.start))
    ]
    return lines[0] if len(lines) == 1 else r"\shortstack{" + r"\\".join(lines) + "}"


def _form(form: str) -> str:
    angled = _text(form).replace("$<$", r"$\langle$").replace("$>$", r"$\rangle$")
    return rf"\textit{{{angled}}}"


def _category(category: str) -> str:
    return "".join(
        rf"\textsuperscript{{{_text(part)}}}" if is_raised else _text(part)
        for part, is_raised in raised(category)
    )


def _text(text: str) -> str:
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(char: str) -> str:
    """Plain ASCII that any TeX prints as this character, or else as its code."""
    if char in _SPECIALS or char.isascii():
        return _SPECIALS.get(char, char)
    parts = unicodedata.normalize("NFD", char)
    if parts[0].isascii() and parts[0].isalpha() and parts[1:] in _ACCENTS:
        return rf"\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return f"(U+{ord(char):04X})"


VIEW = View(body, lambda title: _HEAD, "\\clearpage\n", "\\end{document}\n")
