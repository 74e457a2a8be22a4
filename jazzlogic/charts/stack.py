"""What each sign of a chord symbol does to the chord."""

from dataclasses import dataclass, field

from jazzlogic.charts.chart import Fifth, Seventh, Third

# Every name of a tension has one spelling in `Chord.additions`.
_ADDITIONS = {name: name for name in ("6", "9", "b9", "#9", "11", "#11", "13", "b13")} | {
    "2": "9", "b2": "b9", "#2": "#9", "b10": "#9", "4": "11", "#4": "#11", "b6": "b13",
}  # fmt: skip
_ACCIDENTALS = str.maketrans({"-": "b", "+": "#"})


@dataclass(slots=True)
class Stack:
    """The notes above a root, starting from a major triad."""

    third: Third = "major"
    fifth: Fifth = "perfect"
    seventh: Seventh = "none"
    additions: set[str] = field(default_factory=set)
    implied: Seventh = "minor"  # the seventh that a 7, 9, 11 or 13 would bring
    extensible: bool = True  # a 9 brings a seventh in C9, but not in C6/9 or C(9)

    def minor(self, sign: str) -> None:
        self.third = "minor"

    def major(self, sign: str) -> None:
        self.implied, self.extensible = "major", True
        if self.third == "minor" or self.seventh != "none":
            self.seventh = "major"

    def triangle(self, sign: str) -> None:
        self.implied = self.seventh = "major"

    def dominant(self, sign: str) -> None:
        self.seventh = "minor"

    def diminished(self, sign: str) -> None:
        self.third, self.fifth, self.implied = "minor", "flat", "diminished"
        if self.seventh == "minor":
            self.seventh = "diminished"

    def half_diminished(self, sign: str) -> None:
        self.third, self.fifth, self.seventh = "minor", "flat", "minor"

    def augmented(self, sign: str) -> None:
        if (sign, self.third, self.seventh) == ("+", "minor", "minor"):
            self.seventh = "major"
        else:
            self.fifth = "sharp"

    def suspended(self, sign: str) -> None:
        self.third = "sus"

    def alt(self, sign: str) -> None:
        self.fifth, self.seventh = "sharp", self.implied
        self.additions.add("#9")

    def number(self, sign: str) -> None:
        plain = self.third == "major" and self.implied == "minor"
        if sign == "7" or (self.extensible and sign in ("9", "11", "13")):
            self.seventh = self.implied
        if plain and (sign == "4" or (sign == "11" and self.extensible)):
            self.third = "sus"
        elif plain and sign in ("1", "5") and self.extensible and self.fifth == "perfect":
            self.third = "none"
        if sign not in ("4", "7") or (sign == "4" and self.third != "sus"):
            self.interval(sign)
        self.extensible = False

    def altered(self, sign: str) -> None:
        degree = (sign[-1] + sign[:-1] if sign[-1] in "+-" else sign).translate(_ACCIDENTALS)
        if degree == "7":
            self.seventh = self.implied
        else:
            self.interval("7" if degree == "#7" else degree.removeprefix("♮"))

    def added(self, sign: str) -> None:
        self.altered(sign[3:].strip())

    def omitted(self, sign: str) -> None:
        degree = sign.lower().lstrip("omitn* ")
        if degree in ("3", "b3") and self.third != "sus":
            self.third = "none"
        elif degree in ("7", "b7", "bb7"):
            self.seventh = "none"
        self.additions.discard(degree)

    def interval(self, degree: str) -> None:
        """Add one note, named as Harte does: 7 is the major seventh."""
        match degree:
            case "3" if self.third == "none":
                self.third = "major"
            case "b3" if self.third == "none":
                self.third = "minor"
            case "4" if self.third == "none":
                self.third = "sus"
            case "b5" | "#5" if self.fifth == "perfect":
                self.fifth = "flat" if degree == "b5" else "sharp"
            case "b5" if self.fifth == "sharp":
                self.additions.add("#11")
            case "#5" if self.fifth == "flat":
                self.additions.add("b13")
            case "7":
                self.seventh = "major"
            case "b7" | "#6" | "#13":
                self.seventh = "minor"
            case "bb7" if (self.third, self.fifth) == ("minor", "flat"):
                self.seventh = "diminished"
            case "bb7":
                self.additions.add("6")
            case _ if degree in _ADDITIONS:
                self.additions.add(_ADDITIONS[degree])
