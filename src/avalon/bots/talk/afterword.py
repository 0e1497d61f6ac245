"""What a bot says, once the game is over, about what it believed."""

from dataclasses import dataclass
from typing import Literal

AfterwordKind = Literal[
    "suspected", "misjudged", "fooled_by", "knew", "found_merlin", "missed_merlin"
]


@dataclass(frozen=True)
class Afterword:
    """It is no part of the game's history, which ends with the game.

    - `suspected`: I suspected these, and they were evil.
    - `misjudged`: I suspected this one, who was good.
    - `fooled_by`: I trusted this one, who was evil.
    - `knew`: I knew all along that these were evil.
    - `found_merlin`: I took this one for Merlin, and was right.
    - `missed_merlin`: I took this one for Merlin, and was wrong.
    """

    seat: int
    kind: AfterwordKind
    seats: tuple[int, ...]
