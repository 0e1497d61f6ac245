"""Moves as numbers, and views as rows of zeros and ones.

Both depend only on the size of the table. An observation is made from the seat's view alone.
"""

from collections.abc import Mapping
from itertools import combinations
from math import prod

import numpy as np
from numpy.typing import NDArray

from avalon.engine import (
    Assassinate,
    CardPlayed,
    DaggerShown,
    Examine,
    InvalidMoveError,
    LadyUsed,
    LoyaltySeen,
    Move,
    Propose,
    Quest,
    Side,
    View,
    Vote,
)
from avalon.engine.history import proposals_of
from avalon.engine.moves import whole_number
from avalon.engine.rules.lady import LADY
from avalon.engine.table import MAX_REJECTIONS, QUESTS, TEAM_SIZES
from avalon.lab.base_box import ROLES


class Actions:
    def __init__(self, players: int) -> None:
        seats = range(players)
        self.moves: tuple[Move, ...] = (
            *(Vote(False), Vote(True), Quest(False), Quest(True)),
            *map(Examine, seats),
            *map(Assassinate, seats),
            *(
                Propose(team, quest)
                for quest, size in zip(QUESTS, TEAM_SIZES[players], strict=True)
                for team in combinations(seats, size)
            ),
        )
        self._numbers = {move: number for number, move in enumerate(self.moves)}

    def move(self, action: object) -> Move:
        number = whole_number(action, "action")
        if not 0 <= number < len(self.moves):
            message = f"The actions are 0 to {len(self.moves) - 1}, not {number}."
            raise InvalidMoveError("invalid_move", message)
        return self.moves[number]

    def number(self, move: Move, view: View) -> int:
        if isinstance(move, Propose) and move.quest is None and len(view.open_quests) == 1:
            move = Propose(move.team, view.open_quests[0])
        if move not in self._numbers:
            raise InvalidMoveError("invalid_move", f"No action stands for {move!r}.")
        return self._numbers[move]

    def mask(self, view: View) -> NDArray[np.int8]:
        mask = np.zeros(len(self.moves), np.int8)
        if view.prompt:
            mask[[self._numbers[move] for move in view.prompt.moves()]] = 1
        return mask


Bits = NDArray[np.int8]
Parts = Mapping[str, Bits]

# Listed here, and not taken from the engine, so that a new rule never moves a trained input.
OPTIONS = ("lady", "targeting")
PHASES = ("propose", "vote", "quest", "examine", "assassinate", "over")
_MOST_FAILS = 4


class Observations:
    def __init__(self, players: int) -> None:
        quests = len(QUESTS)
        proposal = (quests, MAX_REJECTIONS)
        shapes = {
            "seat": (players,),
            "role": (len(ROLES),),
            "sees_evil": (players,),
            "sees_merlin": (players,),
            "dagger": (1,),
            "answer": (2,),
            "cards": (quests, 2),
            "examined": (players, 2),
            "deck": (len(ROLES),),
            "options": (len(OPTIONS),),
            "phase": (len(PHASES),),
            "leader": (players,),
            "rejections": (MAX_REJECTIONS + 1,),
            "open_quests": (quests,),
            "quest": (quests,),
            "team": (players,),
            "lady": (players,),
            "results": (quests, 2),
            "fails": (quests, _MOST_FAILS + 1),
            "lady_used": (players, players),
            "dagger_shown": (players,),
            "past_leaders": (*proposal, players),
            "past_quests": (*proposal, quests),
            "past_teams": (*proposal, players),
            "past_approvals": (*proposal, players),
            "past_verdicts": (*proposal, 2),
        }
        self.size = 0
        self._places: dict[str, tuple[slice, tuple[int, ...]]] = {}
        for name, shape in shapes.items():
            self._places[name] = slice(self.size, self.size + prod(shape)), shape
            self.size += prod(shape)

    def parts(self, bits: Bits) -> Parts:
        """Split an observation, or a stack of them, into named arrays that share its memory."""
        rows = bits.shape[:-1]
        places = self._places.items()
        return {name: bits[..., place].reshape(rows + shape) for name, (place, shape) in places}

    def of(self, view: View) -> Bits:
        bits = np.zeros(self.size, np.int8)
        parts = self.parts(bits)
        _mark_hand(parts, view)
        _mark_board(parts, view)
        _mark_history(parts, view)
        return bits


def _mark_hand(parts: Parts, view: View) -> None:
    if view.seat is None or view.role is None:
        return
    parts["seat"][view.seat] = 1
    parts["role"][ROLES.index(view.role)] = 1
    parts["sees_evil"][list(view.sees.evil)] = 1
    parts["sees_merlin"][list(view.sees.merlin)] = 1
    parts["dagger"][0] = view.dagger
    match view.answer:
        case Vote(yes) | Quest(yes):
            parts["answer"][int(yes)] = 1
    for secret in view.secrets:
        match secret:
            case CardPlayed(quest=quest, success=success):
                parts["cards"][quest - 1, int(success)] = 1
            case LoyaltySeen(target=target, side=side):
                parts["examined"][target, int(side is Side.GOOD)] = 1


def _mark_board(parts: Parts, view: View) -> None:
    parts["deck"][:] = [role in view.deck for role in ROLES]
    parts["options"][:] = [getattr(view.options, name) for name in OPTIONS]
    parts["phase"][PHASES.index(view.phase)] = 1
    parts["leader"][view.leader] = 1
    parts["rejections"][view.rejections] = 1
    parts["open_quests"][:] = [quest in view.open_quests for quest in QUESTS]
    parts["quest"][:] = [quest == view.quest for quest in QUESTS]
    parts["team"][list(view.team)] = 1
    if (holder := view.holder(LADY)) is not None:
        parts["lady"][holder] = 1


def _mark_history(parts: Parts, view: View) -> None:
    for proposal in proposals_of(view):
        # Rounds count quests played, which with targeting are not the quests' own numbers.
        place = proposal.successes + proposal.failures, proposal.rejections
        parts["past_leaders"][*place, proposal.leader] = 1
        parts["past_quests"][*place, proposal.quest - 1] = 1
        parts["past_teams"][*place, list(proposal.team)] = 1
        if proposal.approvals is not None:
            parts["past_approvals"][*place, list(proposal.approvals)] = 1
            parts["past_verdicts"][*place, int(proposal.approved)] = 1
        if ended := proposal.ended:
            parts["results"][ended.quest - 1, int(ended.result == "success")] = 1
            if ended.fails is not None:
                parts["fails"][ended.quest - 1, ended.fails] = 1
    for event in view.history:
        match event:
            case LadyUsed(seat=seat, target=target):
                parts["lady_used"][seat, target] = 1
            case DaggerShown(seat=seat):
                parts["dagger_shown"][seat] = 1
