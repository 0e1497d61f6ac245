"""How each event and secret is told.

The tables here are the only account of it. The command line and the prose use the functions below,
and scripts/generate.py copies the tables for the client, whose game/story.ts reads them likewise.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from avalon.engine import Event, Said, Secret, Typed
from avalon.engine.rules.passed_tokens import PASSED_TOKENS
from avalon.text import Translator
from avalon.text.talk import talk_words


class Narration(Struct, frozen=True, omit_defaults=True):
    """The message for one kind of event or secret, and how a screen shows it.

    A placeholder is filled from `seats` or `terms` if it is there, and otherwise with the field of
    its own name. A key or an emblem may end in `{field}`, which stands for that field's value.
    """

    key: str
    # The values that fields must have for it to apply. The first narration that applies is used.
    when: Mapping[str, Any] = {}
    # By placeholder, the fields that hold the seats to name. `name` and `target` need no entry if
    # they are the fields `seat` and `target`.
    seats: Mapping[str, tuple[str, ...]] = {}
    # By placeholder, the key of another message.
    terms: Mapping[str, str] = {}

    # The role or piece whose emblem stands beside it.
    emblem: str | None = None
    # Whether it is listed under the grid of votes, and whether it briefly fills the screen.
    logged: bool = False
    announced: bool = False
    # What the grid of votes marks the quest card of its `target` with.
    effect: str | None = None
    # Whether its `seat` has learned a secret. If that is None, anyone may have.
    teaches: bool = False


def _add_on(key: str, emblem: str, *, logged: bool = True, **more: Any) -> Narration:
    return Narration(f"story.{key}", emblem=emblem, logged=logged, **more)


def _plot(key: str, **more: Any) -> Narration:
    return _add_on(key, "{card}", terms={"card": "plot.{card}"}, **more)


_VOTERS = {"yes": ("approvals",), "no": ("rejecters",)}
_VOTES = {True: "term.approve", False: "term.reject"}
# The names of a quest card, each with the fields that it goes by. The last is for special cards.
_CARDS: list[tuple[str, dict[str, Any]]] = [
    ("term.success", {"success": True, "card": None}),
    ("term.fail", {"success": False, "card": None}),
    ("term.{card}", {}),
]
_ABOUT_TARGET = {"name": ("target",)}

EVENTS: dict[str, list[Narration]] = {
    "team_proposed": [Narration("story.proposed", seats={"name": ("leader",), "names": ("team",)})],
    "votes_shown": [
        Narration("story.approved", {"approved": True}, _VOTERS),
        Narration("story.rejected", seats=_VOTERS),
    ],
    "votes_counted": [Narration("story.approved", {"approved": True}), Narration("story.rejected")],
    "quest_ended": [
        Narration("story.quest_uncounted.{result}", {"fails": None}),
        Narration("story.quest_ended.{result}", {"cards": None}),
        Narration("story.quest_ended.special.{result}", terms={"cards": "term.{cards}"}),
    ],
    "quest_hidden": [_add_on("quest_hidden", "witch", announced=True)],
    "messages_counted": [
        _add_on(f"messages_counted.{key}", emblem, when={"fails_added": added}, announced=True)
        for added, key, emblem in [
            (-1, "good", "senior_messenger"),
            (0, "even", "junior_messenger"),
            (1, "evil", "evil_messenger"),
        ]
    ],
    "watch_given": [_add_on("watch_given", "watch", logged=False, effect="watched")],
    "lady_used": [Narration("story.lady", logged=True, teaches=True)],
    "dagger_shown": [Narration("story.dagger_shown")],
    "dagger_used": [
        Narration("story.dagger", {"partner": None}),
        Narration("story.dagger_pair", seats={"names": ("target", "partner")}),
    ],
    "dagger_missed": [
        Narration("story.dagger_missed.pair", {"pair": True}),
        Narration("story.dagger_missed", {"role": None}),
        Narration("story.dagger_missed.role", terms={"role": "role.{role}"}),
    ],
    "game_ended": [Narration("ending.{winner}")],
    "excalibur_given": [_add_on("excalibur_given", "excalibur", logged=False, effect="excalibur")],
    "excalibur_used": [
        _add_on("excalibur_kept", "excalibur", when={"target": None}, logged=False),
        _add_on("excalibur_used", "excalibur", announced=True, effect="flipped", teaches=True),
    ],
    "card_trapped": [_add_on("card_trapped", "trapper", effect="trapped", teaches=True)],
    "side_checked": [
        _add_on("cleric", "{by}", when={"seat": None}, teaches=True),
        *(_add_on(token, token, when={"by": token}, teaches=True) for token in PASSED_TOKENS),
        _add_on("side_checked", "{by}", teaches=True),
    ],
    "plot_drawn": [Narration("story.plot_drawn", terms={"cards": "plot.{cards}"})],
    "plot_given": [_plot("plot_given")],
    "plot_taken": [_plot("plot_taken")],
    "plot_played": [
        _plot("plot_used", when={"card": "lead_to_victory"}, announced=True),
        _plot("plot_used", when={"target": None}),
        _plot("plot_played", when={"card": "ambush"}, effect="ambushed", teaches=True),
        _plot("plot_played", effect="face_up"),
    ],
    "voted_openly": [
        _add_on("voted_openly", "charge", when={"approve": vote}, terms={"vote": key}, logged=False)
        for vote, key in _VOTES.items()
    ],
    "card_shown": [
        _add_on(
            "card_shown",
            "we_found_you",
            when=when,
            terms={"card": key},
            announced=True,
        )
        for key, when in _CARDS
    ],
    "team_cancelled": [_add_on("team_cancelled", "king_returns", logged=False, announced=True)],
    "vote_waived": [Narration("story.vote_waived", announced=True)],
    "loyalty_turned": [_add_on("loyalty_turned.{card}", "{card}", announced=True)],
    "revealer_shown": [_add_on("revealer_shown", "revealer", announced=True)],
    "evil_shown": [_add_on("evil_shown", "minion", seats={"names": ("seats",)}, announced=True)],
    "recruit_named": [
        _add_on(
            f"recruit_named.{outcome}",
            "untrustworthy_servant",
            when={"found": found},
            announced=True,
        )
        for found, outcome in [(True, "found"), (False, "missed")]
    ],
}

SECRETS: dict[str, list[Narration]] = {
    "loyalty_seen": [
        Narration("story.saw_{side}", {"by": "lady"}, _ABOUT_TARGET),
        Narration("story.loyalty_seen.{side}", {"role": None}, _ABOUT_TARGET),
        Narration("story.loyalty_seen.role", seats=_ABOUT_TARGET, terms={"role": "role.{role}"}),
    ],
    "side_shown": [Narration("story.side_shown.{side}")],
    "side_changed": [Narration("story.side_changed.{side}")],
    "role_seen": [Narration("story.role_seen", seats=_ABOUT_TARGET, terms={"role": "role.{role}"})],
    "card_seen": [
        Narration("story.card_seen", when, _ABOUT_TARGET, {"card": key}) for key, when in _CARDS
    ],
}

# A table of the game's votes has these in its columns, or in its last line.
_TABULATED = frozenset(
    {"team_proposed", "votes_shown", "votes_counted", "quest_ended", "dagger_shown", "game_ended"}
)


def narrate(
    event: Event, names: Sequence[str], t: Translator, earlier: Sequence[Event] = ()
) -> str:
    """Talk needs `earlier`, the history before the event."""
    if isinstance(event, Said | Typed):
        return talk_words(event, earlier, names, t)
    return _words(event, EVENTS[event.type], names, t)


def event_words(
    event: Event, names: Sequence[str], t: Translator, earlier: Sequence[Event] = ()
) -> str | None:
    """The same, but None for an event that a table of the votes already shows."""
    return None if event.type in _TABULATED else narrate(event, names, t, earlier)


def secret_words(secret: Secret, names: Sequence[str], t: Translator) -> str | None:
    """None for a seat's own votes and cards."""
    return _words(secret, SECRETS[secret.type], names, t) if secret.type in SECRETS else None


def _words(
    fact: Event | Secret, narrations: list[Narration], names: Sequence[str], t: Translator
) -> str:
    fields = _fields_of(fact, len(names))
    narration = next(
        each for each in narrations if all(fields[name] == each.when[name] for name in each.when)
    )
    values = dict(fields)
    for placeholder, held in {"name": ("seat",), "target": ("target",), **narration.seats}.items():
        seats = [seat for field in held for seat in _items(fields.get(field))]
        values[placeholder] = t.join(names[seat] for seat in seats) or t("story.nobody")
    for placeholder, key in narration.terms.items():
        values[placeholder] = t.join(map(t, _expanded(key, fields)))
    [key] = _expanded(narration.key, fields)
    return t(key, **values)


def _fields_of(fact: Event | Secret, players: int) -> dict[str, Any]:
    """Its own fields, and those that its message needs but that follow from them."""
    fields: dict[str, Any] = dict.fromkeys(getattr(fact, "omitted", ())) | vars(fact)
    if "approvals" in fields:
        fields["rejecters"] = tuple(s for s in range(players) if s not in fields["approvals"])
    elif "count" in fields:
        fields |= {"yes": fields["count"], "no": players - fields["count"]}
    elif "fails" in fields:
        fields["count"] = fields["fails"]
    return fields


def _expanded(key: str, fields: Mapping[str, Any]) -> list[str]:
    """The key with its `{field}` filled in: once for each item, if that field is a list."""
    start, _, field = key.removesuffix("}").partition("{")
    return [f"{start}{item}" for item in _items(fields[field])] if field else [key]


def _items(value: Any) -> tuple[Any, ...]:
    if value is None:
        return ()
    return value if isinstance(value, tuple) else (value,)
