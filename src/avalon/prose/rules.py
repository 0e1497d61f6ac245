"""The rules that bear on one game: the round, and then its own characters and options."""

from collections.abc import Iterator

from avalon.engine import Role, View
from avalon.engine.piles import plot_pile
from avalon.engine.powers import sight_of
from avalon.engine.roles import BASE_ROLES, in_deck_order
from avalon.engine.setup import BASE_OPTIONS, OPTION_NAMES
from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN
from avalon.i18n import Translator


def rule_lines(view: View, t: Translator) -> Iterator[str]:
    yield t("prose.rules.game")
    yield t("rules.goal", wins=QUESTS_TO_WIN)
    yield t("prose.rules.propose")
    yield t("rules.vote", rejections=MAX_REJECTIONS)
    yield t("rules.quest")
    ending = "assassination" if Role.MERLIN in view.deck else "no_assassination"
    yield t(f"rules.{ending}", wins=QUESTS_TO_WIN)
    yield from _options(view, t)
    for role in dict.fromkeys(view.deck):
        yield " ".join(_character(role, view, t))


def _options(view: View, t: Translator) -> Iterator[str]:
    # Plot cards last, so that their list follows their rule.
    for name in sorted(OPTION_NAMES, key=lambda name: name == "plot"):
        if getattr(view.options, name) is True:
            text = t(f"rules.{name}" if name in BASE_OPTIONS else f"prose.option.{name}")
            yield t("prose.entry", term=t(f"option.{name}"), text=text)
    pile = plot_pile(view.setup)
    for card in dict.fromkeys(pile):
        term = t("prose.copies", term=t(f"plot.{card}"), count=pile.count(card))
        yield t("prose.entry", term=term, text=t(f"prose.plot.{card}"))
    if Role.GOOD_LANCELOT in view.deck:
        yield t(f"prose.option.lancelot.{view.options.lancelot}")


def _character(role: Role, view: View, t: Translator) -> Iterator[str]:
    """What it sees comes from the engine's own table, cut down to this deck."""
    yield t("prose.character", role=t(f"role.{role}"), side=t(f"side.{role.side}"))
    sight = sight_of(role, view.options)
    others = list(view.deck)
    others.remove(role)
    shown = {
        way: in_deck_order(roles.intersection(others))
        for way, roles in (("evil", sight.evil), ("merlin", sight.merlin), ("known", sight.known))
    }
    for way, roles in shown.items():
        if roles:
            yield t(f"prose.sight.{way}", roles=t.join(t(f"role.{other}") for other in roles))
    if role not in BASE_ROLES:
        yield t(f"prose.power.{role}")
    elif not any(shown.values()):
        yield t("rules.sees_nobody")
