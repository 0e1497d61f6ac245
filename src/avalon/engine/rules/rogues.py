"""Roles: a Rogue wins alone with two of his own cards, unless the Watch stops him playing one."""

from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.roles import ROGUES
from avalon.engine.rules.ending import end_game
from avalon.engine.rules.proposal import TeamProposed, acting_leader
from avalon.engine.rules.quest import WATCH, QuestEnded
from avalon.engine.setup import Setup
from avalon.engine.state import Automatic, Referee, Solo
from avalon.engine.table import QUESTS_TO_WIN
from avalon.engine.traits import Card, Side
from avalon.engine.view import Board, Event, Hand

# With fewer players, these quests have no Watch.
ALWAYS_WATCHED_FROM = 7
EARLY_QUESTS = (1, 2)

_WAYS_TO_WIN = ((Side.GOOD, "success", Card.ROGUE_SUCCESS), (Side.EVIL, "fail", Card.ROGUE_FAIL))


class Watch(Targeted, tag="watch"):
    """Give the Watch to `target`, who then cannot play a Rogue card."""


class WatchPrompt(TargetPrompt, tag="watch"):
    private = False


class WatchGiven(Event, tag="watch_given"):
    seat: int
    target: int

    def show(self, board: Board) -> Board:
        return board.with_badge(WATCH, self.target)


class GiveWatch(Solo):
    phase = "watch"

    def in_play(self, setup: Setup) -> bool:
        return not ROGUES.isdisjoint(setup.deck)

    def due(self, board: Board) -> bool:
        return board.players >= ALWAYS_WATCHED_FROM or board.quest not in EARLY_QUESTS

    def actor(self, board: Board) -> int:
        return acting_leader(board)

    def prompt(self, board: Board, hand: Hand) -> WatchPrompt:
        return WatchPrompt(board.turn, board.team)

    def act(self, referee: Referee, seat: int, move: Watch) -> None:
        referee.announce(WatchGiven(seat, move.target))


class WinAlone(Automatic):
    """It goes by the cards that were shown, so one that was flipped or set aside does not count."""

    def in_play(self, setup: Setup) -> bool:
        return not ROGUES.isdisjoint(setup.deck)

    def run(self, referee: Referee) -> None:
        board = referee.board
        ended = [event for event in board.history if isinstance(event, QuestEnded)]
        for side, result, card in _WAYS_TO_WIN:
            quests = [each.quest for each in ended if card in (each.cards or ())]
            has_both = len(quests) >= 2 and board.latest(TeamProposed).quest in quests
            if has_both and board.quests.count(result) == QUESTS_TO_WIN:
                end_game(referee, side, "rogue")
