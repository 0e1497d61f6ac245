"""Word a prompt as a question with its legal moves in JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from avalon.engine import (
    Assassinate,
    Move,
    Propose,
    ProposePrompt,
    Quest,
    View,
    Vote,
)
from avalon.engine.moves import Chosen, Offered, Targeted
from avalon.engine.rules.checks import ShowSide
from avalon.engine.rules.plot.at_once import TakePlot
from avalon.engine.rules.plot.dealing import GivePlot
from avalon.engine.rules.quest import card_of
from avalon.text import Translator


def move_lines(view: View, players: Sequence[str], t: Translator) -> Iterator[str]:
    prompt = view.prompt
    if prompt is None:
        return
    next_card = t(f"plot.{view.drawn[0]}") if view.drawn else ""
    # An `examine` prompt that is not the Lady's has a badge to say whose it is.
    asked = view.badges[0].kind if prompt.type == "examine" and view.badges else prompt.type
    yield t(f"prose.ask.{asked}", card=next_card)
    if isinstance(prompt, ProposePrompt):
        # There may be a thousand teams, so these are described and not listed.
        yield t("prose.reply.like")
        for choice in prompt.quests:
            example = _as_json(Propose(prompt.seats[: choice.size], choice.quest))
            teams = t("prose.teams", quest=choice.quest, size=choice.size, last=prompt.seats[-1])
            yield f"{example} {teams}"
    else:
        yield t("prose.reply")
        for move in prompt.moves():
            yield f"{_as_json(move)} {_meaning(move, players, t)}"


def _as_json(move: Any) -> str:
    given = {
        field.name: getattr(move, field.name)
        for field in fields(move)
        if getattr(move, field.name) is not field.default
    }
    return json.dumps({"type": move.type, **given})


def _meaning(move: Move, players: Sequence[str], t: Translator) -> str:
    match move:
        case Vote(approve):
            return t("term.approve" if approve else "term.reject")
        case Quest():
            return t(f"term.{card_of(move)}")
        case Assassinate(target, int(partner)):
            return t("prose.as_pair", names=t.join([players[target], players[partner]]))
        case GivePlot(target, str(card)):
            return t("prose.entry", term=t(f"plot.{card}"), text=players[target])
        case Targeted(target) | Offered(int(target)):
            return players[target]
        case ShowSide(side):
            return t(f"side.{side}")
        case TakePlot(card):
            return t(f"plot.{card}")
        case Chosen(choice):
            return t(f"prose.choice.{choice}")
    return t("prose.choice.pass")
