"""The plot cards that act as soon as they are given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from avalon.engine.moves import ChoicePrompt, Chosen, Targeted, TargetPrompt
from avalon.engine.piles import PlotCard
from avalon.engine.rules.checks import check_openly
from avalon.engine.rules.plot.held import cards_of, with_card, without_card
from avalon.engine.state import Automatic, FollowUp, Referee, Step
from avalon.engine.view import Board, Event, Hand


class RestoreYourHonor(Targeted, tag="restore_your_honor"):
    """Take a plot card from `target`."""


class RestoreYourHonorPrompt(TargetPrompt, tag="restore_your_honor"):
    private = False


class TakePlot(Chosen, tag="take_plot"):
    """Which card to take, if that player holds several kinds."""


class TakePlotPrompt(ChoicePrompt, tag="take_plot"):
    private = False


class PlotTaken(Event, tag="plot_taken"):
    seat: int
    card: PlotCard
    target: int

    def show(self, board: Board) -> Board:
        return with_card(without_card(board, self.card, self.target), self.card, self.seat)


class PickHolder(FollowUp):
    phase = "restore_your_honor"

    def due(self, board: Board) -> bool:
        return bool(self._targets(board))

    def prompt(self, board: Board, hand: Hand) -> RestoreYourHonorPrompt:
        return RestoreYourHonorPrompt(board.turn, self._targets(board))

    def act(self, referee: Referee, seat: int, move: RestoreYourHonor) -> None:
        first, *more = cards_of(referee.board, move.target)
        if more:
            referee.push(PickCard(seat, move.target))
        else:
            referee.announce(PlotTaken(seat, first, move.target))

    def _targets(self, board: Board) -> tuple[int, ...]:
        return tuple(seat for seat in board.others(self.seat) if cards_of(board, seat))


@dataclass(frozen=True)
class PickCard(FollowUp):
    holder: int
    phase = "take_plot"

    def prompt(self, board: Board, hand: Hand) -> TakePlotPrompt:
        return TakePlotPrompt(board.turn, cards_of(board, self.holder))

    def act(self, referee: Referee, seat: int, move: TakePlot) -> None:
        [card] = [card for card in cards_of(referee.board, self.holder) if card == move.choice]
        referee.announce(PlotTaken(seat, card, self.holder))


class AreYouTheOne(Targeted, tag="are_you_the_one"):
    """Check the side of `target`, a neighbour."""


class AreYouTheOnePrompt(TargetPrompt, tag="are_you_the_one"):
    private = False


class CheckNeighbour(FollowUp):
    phase = "are_you_the_one"

    def prompt(self, board: Board, hand: Hand) -> AreYouTheOnePrompt:
        neighbours = sorted((self.seat + step) % board.players for step in (-1, 1))
        return AreYouTheOnePrompt(board.turn, tuple(neighbours))

    def act(self, referee: Referee, seat: int, move: AreYouTheOne) -> None:
        check_openly(referee, seat, move.target, "are_you_the_one")


class ShowYourTrueNature(Targeted, tag="show_your_true_nature"):
    """Show one's own side to `target`."""


class ShowYourTrueNaturePrompt(TargetPrompt, tag="show_your_true_nature"):
    private = False


class ShowOwnSide(FollowUp):
    phase = "show_your_true_nature"

    def prompt(self, board: Board, hand: Hand) -> ShowYourTrueNaturePrompt:
        return ShowYourTrueNaturePrompt(board.turn, board.others(self.seat))

    def act(self, referee: Referee, seat: int, move: ShowYourTrueNature) -> None:
        check_openly(referee, move.target, seat, "show_your_true_nature")


class ShowYourStrength(Targeted, tag="show_your_strength"):
    """As the leader, show one's own side to `target`."""


class ShowYourStrengthPrompt(TargetPrompt, tag="show_your_strength"):
    private = False


class ShowLeadersSide(FollowUp):
    phase = "show_your_strength"

    def prompt(self, board: Board, hand: Hand) -> ShowYourStrengthPrompt:
        return ShowYourStrengthPrompt(board.turn, board.others(self.seat))

    def act(self, referee: Referee, seat: int, move: ShowYourStrength) -> None:
        check_openly(referee, move.target, seat, "show_your_strength")


@dataclass(frozen=True)
class SeeLeadersSide(Automatic):
    """Show Your Strength, in the first edition of our rules."""

    seat: int

    def run(self, referee: Referee) -> None:
        check_openly(referee, self.seat, referee.board.leader, "show_your_strength")


# Each card's step, for the seat that is given it.
AT_ONCE: Mapping[PlotCard, Callable[[int], Step]] = {
    "restore_your_honor": PickHolder,
    "are_you_the_one": CheckNeighbour,
    "show_your_true_nature": ShowOwnSide,
    "show_your_strength": SeeLeadersSide,
}
