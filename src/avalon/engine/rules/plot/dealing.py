"""The leader draws the round's plot cards, and gives them away one at a time."""

from avalon.engine.frozen import replace
from avalon.engine.moves import Targeted, TargetPrompt
from avalon.engine.piles import PLOT_DRAWS, PlotCard, plot_pile, stacked
from avalon.engine.rules.plot.at_once import AT_ONCE
from avalon.engine.rules.plot.held import with_card
from avalon.engine.state import Automatic, FollowUp, Referee
from avalon.engine.view import Board, Event, Hand


class GivePlot(Targeted, tag="give_plot"):
    """Give away the first of the board's `drawn` cards."""


class GivePlotPrompt(TargetPrompt, tag="give_plot"):
    private = False


class PlotDrawn(Event, tag="plot_drawn"):
    seat: int
    cards: tuple[PlotCard, ...]

    def show(self, board: Board) -> Board:
        return replace(board, drawn=self.cards)


class PlotGiven(Event, tag="plot_given"):
    seat: int
    card: PlotCard
    target: int

    def show(self, board: Board) -> Board:
        board = replace(board, drawn=board.drawn[1:])
        return board if self.card in AT_ONCE else with_card(board, self.card, self.target)


class DrawPlot(Automatic):
    once_a_round = True
    needs = ("plot",)

    def run(self, referee: Referee) -> None:
        board = referee.board
        pile = stacked(referee.deal.plot, plot_pile(board.setup))
        count = PLOT_DRAWS[board.players]
        cards = pile[(board.round - 1) * count : board.round * count]
        referee.announce(PlotDrawn(board.leader, cards))
        referee.push(*(GiveAway(board.leader) for _ in cards))


class GiveAway(FollowUp):
    phase = "give_plot"

    def prompt(self, board: Board, hand: Hand) -> GivePlotPrompt:
        return GivePlotPrompt(board.turn, board.others(self.seat))

    def act(self, referee: Referee, seat: int, move: GivePlot) -> None:
        card = referee.board.drawn[0]
        referee.announce(PlotGiven(seat, card, move.target))
        if card in AT_ONCE:
            referee.push(AT_ONCE[card](move.target))
