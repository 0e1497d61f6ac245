"""The game so far, a line for each event, with the seat's secrets where they belong."""

import json
from collections.abc import Iterable, Iterator, Sequence

from avalon.engine import (
    CardPlayed,
    DaggerUsed,
    GameEnded,
    Secret,
    Typed,
    View,
)
from avalon.engine.rules.quest import card_in
from avalon.engine.rules.secret_votes import VoteCast
from avalon.engine.talk import Talk
from avalon.text import Translator
from avalon.text.story import narrate, secret_words
from avalon.text.terminal import printable


def past_lines(
    view: View, players: Sequence[str], t: Translator, talk: int | None = None
) -> Iterator[str]:
    spoken = [at for at, event in enumerate(view.history) if isinstance(event, Talk)]
    untold = set() if talk is None else set(spoken[: max(len(spoken) - talk, 0)])
    for at in range(len(view.history)):
        if at not in untold:
            yield from _event_lines(at, view, players, t)
        for secret in view.secrets:
            if place_in_history(secret) == at:
                yield t("prose.private", text=secret_line(secret, players, t))


def place_in_history(secret: Secret) -> int | None:
    return getattr(secret, "at", None)


def secret_line(secret: Secret, players: Sequence[str], t: Translator) -> str:
    match secret:
        case CardPlayed(quest=quest):
            return t("prose.card_played", quest=quest, card=t(f"term.{card_in(secret)}"))
        case VoteCast(approve=approve):
            return t("prose.vote_cast", vote=t("term.approve" if approve else "term.reject"))
    return _told(secret_words(secret, players, t), secret)


def ending_words(view: View, t: Translator) -> str:
    if view.reason != "assassination":
        return t(f"ending.{view.winner}.{view.reason}")
    victim = view.latest(GameEnded).roles[view.latest(DaggerUsed).target]
    return t(f"ending.evil.{victim.traits.dagger_ending}")


def quoted(text: str) -> str:
    """A player's own words as a JSON string, which nothing inside them can close or break."""
    plain = text if text.isprintable() else printable(text)
    return json.dumps(plain, ensure_ascii=False)


def listed(seats: Iterable[int], players: Sequence[str], t: Translator) -> str:
    return t.join(players[seat] for seat in seats) or t("story.nobody")


def _event_lines(at: int, view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    event = view.history[at]
    if isinstance(event, Typed) and event.text:
        yield t("prose.entry", term=players[event.seat], text=quoted(event.text))
        return
    if isinstance(event, GameEnded):
        yield ending_words(view, t)
    yield narrate(event, players, t, view.history[:at])
    if isinstance(event, GameEnded):
        yield from _all_shown(event, players, t)


def _all_shown(end: GameEnded, players: Sequence[str], t: Translator) -> Iterator[str]:
    for name, role, side in zip(players, end.roles, end.sides, strict=True):
        yield t("prose.was", name=name, role=t(f"role.{role}"), side=t(f"side.{side}"))
    for cards in end.cards:
        if cards.fail:
            yield t("prose.failed", quest=cards.quest, names=listed(cards.fail, players, t))
        for special in cards.special or ():
            name, card = players[special.seat], t(f"term.{special.card}")
            yield t("prose.played", quest=cards.quest, name=name, card=card)


def _told(words: str | None, fact: Secret) -> str:
    # Leaving it out would let a model play on without a fact that every other seat has.
    assert words is not None, f"There are no words for `{fact.type}`."
    return words
