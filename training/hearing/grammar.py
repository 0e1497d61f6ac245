"""Read a language's templates, and expand them into clauses.

A file begins with macros, `name = template`. Then come sections of templates, one a line, each
under a heading that gives their labels: `[trust A; suspect B]`, or `[]` for lines with no phrase.

In a template:
    (a|b|)    one of the alternatives, which may be empty
    {name}    a macro. One whose name is a single capital letter needs no braces
    A, B      another player, who joins the group of that letter
    ^, *      nothing is written, but the speaker joins group A, or B
    Z         the last player of group A again
    X         a player who is in no group
    W         a few words that say nothing
    R         a role, which is the one that `[claim R]` means
    _         a space or none
    !         at the start, marks the plainest ways to say a thing, which are drawn more often

Every file has the macros `names`; `player`, in which @ is a name and # a seat's number; `gap`,
which goes between words; and `opener`, `join`, `closer` and `ending`, which go before, between
and after a line's clauses.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

# A template is a choice between sequences, whose items are text or further choices.
Choice = list[list["str | Choice"]]

PLACEHOLDERS = frozenset("ABXZ^*")

_COMMON_WEIGHT = 60
_PIECE = re.compile(r"\{\w+\}|[(|)A-Z^*_]|[^{(|)A-Z^*_]+")


@dataclass(frozen=True)
class Template:
    # Each is a label and its groups, such as ("swap", "A", "B").
    labels: tuple[tuple[str, ...], ...]
    choice: Choice
    # A template with many alternatives stands for many lines, and so is drawn more often.
    weight: float


@dataclass
class Grammar:
    names: list[str] = field(default_factory=list)
    macros: dict[str, Choice] = field(default_factory=dict)
    templates: list[Template] = field(default_factory=list)

    def expand(self, choice: Choice, rng: Random) -> Iterator[str]:
        """Pieces of text, and placeholders. A role's name is marked as `R:name`."""
        for item in rng.choice(choice):
            if not isinstance(item, str):
                yield from self.expand(item, rng)
            elif item == "_":
                yield rng.choice([" ", ""])
            elif item == "R":
                yield f"R:{self.text('R', rng)}"
            elif item.startswith("{") or (item.isupper() and item in self.macros):
                yield from self.expand(self.macros[item.strip("{}")], rng)
            else:
                yield item

    def text(self, macro: str, rng: Random) -> str:
        return "".join(self.expand(self.macros[macro], rng))

    def add(self, heading: str, template: str) -> None:
        labels = tuple(tuple(label.split()) for label in heading.split(";") if label)
        variety = 1 + template.count("|") + 8 * template.count("{") + 150 * ("W" in template)
        weight = _COMMON_WEIGHT if template.startswith("! ") else variety**0.7
        self.templates.append(Template(labels, parse(template.removeprefix("! ")), weight))


def read_grammar(path: Path) -> Grammar:
    grammar, heading = Grammar(), None
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("# "):
            continue
        if line.startswith("["):
            heading = line.strip("[]")
        elif heading is not None:
            grammar.add(heading, line)
        elif line.startswith("names = "):
            grammar.names = line.removeprefix("names = ").split("|")
        else:
            name, _, template = line.partition(" = ")
            grammar.macros[name] = parse(template)
    return grammar


def parse(template: str) -> Choice:
    open_choices: list[Choice] = [[[]]]
    for piece in _PIECE.findall(template):
        if piece == "(":
            open_choices.append([[]])
        elif piece == "|":
            open_choices[-1].append([])
        elif piece != ")":
            open_choices[-1][-1].append(piece)
        elif len(open_choices) > 1:
            closed = open_choices.pop()
            open_choices[-1][-1].append(closed)
        else:
            raise ValueError(f"A bracket is closed but never opened: {template}")
    if len(open_choices) > 1:
        raise ValueError(f"A bracket is never closed: {template}")
    return open_choices[0]
