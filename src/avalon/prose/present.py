"""The table, the seat's own knowledge, and how things stand."""

from collections import Counter
from collections.abc import Iterator, Sequence

from avalon.engine import Quest, View, Vote
from avalon.engine.piles import PLOT_COPIES
from avalon.engine.rules.lady import LADY
from avalon.engine.table import EVIL_COUNT, MAX_REJECTIONS, QUESTS
from avalon.i18n import Translator
from avalon.prose.past import listed, place_in_history, secret_line


def table_lines(view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    evil = EVIL_COUNT[view.players]
    yield t("prose.seats", names=t.join(players), good=view.players - evil, evil=evil)
    cards = (
        t("prose.copies", term=t(f"role.{role}"), count=count) if count > 1 else t(f"role.{role}")
        for role, count in Counter(view.deck).items()
    )
    yield t("prose.deck", roles=t.join(cards))
    for quest, size, fails in zip(QUESTS, view.team_sizes, view.fails_needed, strict=True):
        yield t("prose.quest", quest=quest, size=size, count=fails)


def own_lines(view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    if view.seat is None:
        return
    role, side = t(f"role.{view.role}"), t(f"side.{view.side}")
    yield t("prose.you", name=players[view.seat], role=role, side=side)
    if view.dagger:
        yield t("card.dagger")
    if view.sees.evil:
        yield t("replay.sees_evil", names=listed(view.sees.evil, players, t))
    if view.sees.merlin:
        yield t("replay.sees_merlin", names=listed(view.sees.merlin, players, t))
    for secret in view.secrets:
        if place_in_history(secret) is None:
            yield secret_line(secret, players, t)


def present_lines(view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    if view.winner:
        return
    yield t(
        "prose.score",
        successes=view.quests.count("success"),
        fails=view.quests.count("fail"),
        rejections=view.rejections,
        limit=MAX_REJECTIONS,
    )
    is_fifth_team = view.rejections == MAX_REJECTIONS - 1
    if is_fifth_team and view.phase == "king_returns":
        yield t("action.last_cancel")
    elif is_fifth_team and not view.options.no_fifth_vote:
        yield t("action.last_chance")
    yield t("prose.leader", name=players[view.leader])
    if view.team:
        yield t("prose.team", quest=view.quest, names=listed(view.team, players, t))
    yield from _in_front_of_players(view, players, t)
    match view.answer:
        case Vote(approve):
            yield t("prose.answered", choice=t("term.approve" if approve else "term.reject"))
        case Quest(success):
            yield t("prose.answered", choice=t("term.success" if success else "term.fail"))
    yield t("prose.waiting", names=listed(view.waiting, players, t))


def _in_front_of_players(view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    """What is held for long. The other markers are plain from the last few events."""
    for token in view.tokens:
        if token.kind == LADY or token.kind in PLOT_COPIES:
            term = t("option.lady" if token.kind == LADY else f"plot.{token.kind}")
            yield t("prose.holds", name=players[token.seat], term=term)
    if any(view.loyalty):
        cards = (t(f"loyalty.{card}") if card else "-" for card in view.loyalty)
        yield t("replay.loyalty", cards=t.join(cards))
