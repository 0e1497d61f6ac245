"""Moves as numbers. The numbering depends on the size of the table, and on nothing else."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from avalon.engine import Assassinate, Examine, InvalidMoveError, Move, Propose, Quest, View, Vote
from avalon.engine.moves import whole_number
from avalon.engine.table import QUESTS, TEAM_SIZES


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
