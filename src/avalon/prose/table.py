"""The rules in play, the table, the seat's own knowledge, and how the game stands."""

from collections import Counter
from collections.abc import Iterator, Sequence

from avalon.engine import Quest, Role, View, Vote
from avalon.engine.piles import PLOT_COPIES, plot_pile
from avalon.engine.powers import sight_of
from avalon.engine.roles import has_merlin, in_deck_order
from avalon.engine.rules.lady import LADY
from avalon.engine.rules.passed_tokens import PASSED_TOKENS
from avalon.engine.rules.quest import card_of
from avalon.engine.setup import OPTION_NAMES
from avalon.engine.table import EVIL_COUNT, MAX_REJECTIONS, QUESTS, QUESTS_TO_WIN
from avalon.prose.past import listed, place_in_history, secret_line
from avalon.text import Translator, catalogue


def rule_lines(view: View, t: Translator) -> Iterator[str]:
    yield t("prose.rules.game")
    yield t("rules.goal", wins=QUESTS_TO_WIN)
    yield t("prose.rules.propose")
    yield t("rules.vote", rejections=MAX_REJECTIONS)
    yield t("rules.quest")
    ending = "assassination" if has_merlin(view.deck) else "no_assassination"
    yield t(f"rules.{ending}", wins=QUESTS_TO_WIN)
    yield from _options(view, t)
    for role in dict.fromkeys(view.deck):
        yield " ".join(_character(role, view, t))
    kinds = (card.kind for role in view.deck for card in role.traits.cards if card.kind)
    for kind in dict.fromkeys(kinds):
        yield t(f"rules.card.{kind}")


def _options(view: View, t: Translator) -> Iterator[str]:
    # Plot cards last, so that their list follows their rule.
    for name in sorted(OPTION_NAMES, key=lambda name: name == "plot"):
        if getattr(view.options, name) is True:
            # An option needs its own text here only if the rules page's is not fit for a model.
            key = f"prose.option.{name}"
            text = t(key if t.has(key) else f"rules.{name}")
            yield t("prose.entry", term=t(f"option.{name}"), text=text)
    pile = plot_pile(view.setup)
    for card in dict.fromkeys(pile):
        term = t("prose.copies", term=t(f"plot.{card}"), count=pile.count(card))
        yield t("prose.entry", term=term, text=t(f"prose.plot.{card}"))
    if Role.GOOD_LANCELOT in view.deck:
        yield t(f"prose.option.lancelot.{view.options.lancelot}")


def _character(role: Role, view: View, t: Translator) -> Iterator[str]:
    """A role's description. What it sees is the engine's own sight, cut down to this deck."""
    yield t("prose.character", role=t(f"role.{role}"), side=t(f"side.{role.side}"))
    sight = sight_of(role, view.options)
    others = list(view.deck)
    others.remove(role)
    shown = {way: in_deck_order(roles.intersection(others)) for way, roles in vars(sight).items()}
    for way, roles in shown.items():
        if roles:
            yield t(f"prose.sight.{way}", roles=t.join(t(f"role.{other}") for other in roles))
    if not role.traits.base_box:
        # A role needs its own text here only if the rules page's is not enough for a model.
        key = f"prose.power.{role}"
        yield t(key if key in catalogue("en") else f"guide.{role}")
    elif not any(shown.values()):
        yield t("rules.sees_nobody")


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
    if view.sees.lancelots:
        yield t("replay.sees_lancelots", names=listed(view.sees.lancelots, players, t))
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
        case Quest() as move:
            yield t("prose.answered", choice=t(f"term.{card_of(move)}"))
    yield t("prose.waiting", names=listed(view.waiting, players, t))


def _in_front_of_players(view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    """The Lady, plot cards and loyalty cards. Other markers are plain from recent events."""
    for token in view.tokens:
        if token.kind in (LADY, *PASSED_TOKENS, *PLOT_COPIES):
            term = t(f"{'plot' if token.kind in PLOT_COPIES else 'option'}.{token.kind}")
            yield t("prose.holds", name=players[token.seat], term=term)
    if any(view.loyalty):
        cards = (t(f"loyalty.{card}") if card else "-" for card in view.loyalty)
        yield t("replay.loyalty", cards=t.join(cards))
