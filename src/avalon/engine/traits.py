"""What a role or an option can declare about itself.

roles.py and setup.py hold the declarations. The night, the legal quest cards, the inference's
constraints, the narrator's script, the lobby's advice and the client's tables all follow from them.
A declaration refers to other roles and to options by their ids.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self


class Side(StrEnum):
    GOOD = "good"
    EVIL = "evil"

    @property
    def other(self) -> "Side":
        return Side.EVIL if self is Side.GOOD else Side.GOOD


CardKind = Literal["magic", "rogue", "message"]


class Card(StrEnum):
    """A quest card. Whatever its name, it counts either as a success or as a fail.

    A special card belongs to a role, and a move picks it by its `kind`. The table is shown which
    special cards were played, but not by whom.
    """

    SUCCESS = "success", True
    FAIL = "fail", False
    MAGIC = "magic", True, "magic"
    ROGUE_SUCCESS = "rogue_success", True, "rogue"
    ROGUE_FAIL = "rogue_fail", False, "rogue"
    GOOD_MESSAGE = "good_message", True, "message"
    EVIL_MESSAGE = "evil_message", False, "message"

    success: bool
    kind: CardKind | None

    def __new__(cls, name: str, success: bool = True, kind: CardKind | None = None) -> Self:
        card = str.__new__(cls, name)
        card._value_ = name
        card.success, card.kind = success, kind
        return card

    @property
    def if_special(self) -> Self | None:
        return self if self.kind else None


SUCCESS, FAIL = Card.SUCCESS, Card.FAIL

# The cards that a player has only so many of, in a whole game.
COPIES = {Card.GOOD_MESSAGE: 2}

# Those who open their eyes at night, and are shown several players alike.
Viewer = Literal["evil", "merlin", "percival", "guinevere"]


# Where an add-on comes from: the messages `source.NAME`. A house rule puts no piece on the table.
Source = Literal["base_box", "big_box", "fans", "avalon_game", "proavalon", "house_rule"]


class Advice(NamedTuple):
    """A remark for the lobby, made if the game has all of `alongside`, none of `without`, and fewer
    players than `below`."""

    remark: str
    alongside: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    below: int | None = None


class Calls(NamedTuple):
    """Lines for the narrator, spoken if the game has all of `needs` and none of `unless`."""

    # Lower is earlier. Night falls at 0, evil wake at 10, Merlin at 22 and Percival at 31, and
    # morning comes at 100.
    order: int
    # The messages `night.KEY`, with spaces between the keys.
    keys: str
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    # The Lancelot variants that it is limited to, if any.
    variants: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Traits:
    """What both roles and options declare."""

    source: Source
    # The side that gains from having it in the game.
    helps: Side | None = None
    # Whether it lets one player check another's side.
    gives_checks: bool = False
    advice: tuple[Advice, ...] = ()
    # For an option that only changes how a role plays: that role.
    of_role: str | None = None

    @property
    def base_box(self) -> bool:
        return self.source == "base_box"


@dataclass(frozen=True, kw_only=True)
class RoleTraits(Traits):
    """Declare a role as `Good(...)` or `Evil(...)`, with what differs from a servant or minion."""

    side: Side
    # Whether it changes sides when a switch card is turned, as the Lancelots do.
    switches_sides: bool = False
    # A role that the deck must also have, and the code of the error if it does not.
    needs: tuple[str, str] | None = None
    # The same for a role that the deck must not have.
    excludes: tuple[str, str] | None = None
    # A role of the base box that it counts as, wherever a rule asks for that one.
    counts_as: str | None = None
    # The role that its player is told they have. What the night shows them is drawn at random.
    believes: str | None = None

    # Whose turn of the night it opens its eyes in, and in whose turns it is shown.
    wakes_as: Viewer | None = None
    seen_by: tuple[Viewer, ...] = ()
    # Roles whose players it can name exactly, and whether evil can name its player exactly.
    knows: tuple[str, ...] = ()
    known_to_evil: bool = False
    # Whether it is told the role of everyone that it sees.
    sees_roles: bool = False

    # Its quest cards. It may play those that fail only while it is evil, and up to this quest.
    cards: tuple[Card, ...] = (SUCCESS, FAIL)
    last_fail: int = 5
    # The sides that it may show to a check, if not simply the one that it is on.
    shows: tuple[Side, ...] = ()

    # The dagger goes to the lowest rank in the deck, or of equals to the one declared first.
    dagger_rank: int | None = None
    # Evil wins if the dagger names exactly the players of these roles.
    dagger_targets: tuple[str, ...] = ()
    # The message `ending.evil.NAME`, for a game that evil wins by naming it.
    dagger_ending: str = "assassination"

    # Whether it needs a referee who knows the deal, so that it cannot be played with the box alone.
    needs_referee: bool = False
    calls: tuple[Calls, ...] = ()
    # The narrator's lines that change when it is in the deck: from the usual key to its own.
    rewords: Mapping[str, str] = field(default_factory=dict)
    # By an option and its value: the traits of the night or the cards that are then different.
    with_option: Mapping[tuple[str, int], Mapping[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Good(RoleTraits):
    side: Side = Side.GOOD


@dataclass(frozen=True, kw_only=True)
class Evil(RoleTraits):
    side: Side = Side.EVIL
    wakes_as: Viewer | None = "evil"
    seen_by: tuple[Viewer, ...] = ("evil", "merlin")
    dagger_rank: int | None = 100
