"""The plot cards that are kept until their holder chooses to use them."""

from dataclasses import dataclass
from typing import ClassVar

from avalon.engine.frozen import replace
from avalon.engine.moves import ChoicePrompt, Chosen, Offered, OfferPrompt
from avalon.engine.piles import PlotCard
from avalon.engine.rules.night import LeaderCrowned
from avalon.engine.rules.plot.held import AMBUSHED, PlotPlayed, holders
from avalon.engine.rules.proposal import acting_leader
from avalon.engine.rules.quest import FACE_UP, CardShown, face_down, peek
from avalon.engine.rules.vote import after_rejection
from avalon.engine.state import Automatic, FollowUp, Referee
from avalon.engine.view import Board, Event, Hand

PASS_OR_USE = ("pass", "use")


class MayUse(FollowUp):
    """One holder's chance to use a card. Its phase is the card's name."""

    phase: ClassVar[PlotCard]

    def due(self, board: Board) -> bool:
        return self.seat in holders(board, self.phase)


@dataclass(frozen=True)
class AskHolders(Automatic):
    """Give each holder of a card their chance, clockwise from the leader."""

    offer: type[MayUse]
    needs = ("plot",)

    def run(self, referee: Referee) -> None:
        board = referee.board
        leader = acting_leader(board)
        seats = holders(board, self.offer.phase)
        seats.sort(key=lambda seat: (seat - leader) % board.players)
        referee.push(*map(self.offer, seats))


class LeadToVictory(Chosen, tag="lead_to_victory"):
    """Become the leader, or pass."""


class LeadToVictoryPrompt(ChoicePrompt, tag="lead_to_victory"):
    private = False


class MayLead(MayUse):
    phase = "lead_to_victory"

    def due(self, board: Board) -> bool:
        return super().due(board) and self.seat != board.leader

    def prompt(self, board: Board, hand: Hand) -> LeadToVictoryPrompt:
        return LeadToVictoryPrompt(board.turn, PASS_OR_USE)

    def act(self, referee: Referee, seat: int, move: LeadToVictory) -> None:
        if move.choice == "use":
            referee.announce(PlotPlayed(seat, self.phase))
            referee.announce(LeaderCrowned(seat))
            referee.skip(MayLead)


class KingReturns(Chosen, tag="king_returns"):
    """Cancel the approved team, or pass."""


class KingReturnsPrompt(ChoicePrompt, tag="king_returns"):
    private = False


class TeamCancelled(Event, tag="team_cancelled"):
    """The approved team does not go, and the round has now had this many rejections."""

    rejections: int

    def show(self, board: Board) -> Board:
        return replace(board.without_team(), rejections=self.rejections)


class MayCancel(MayUse):
    phase = "king_returns"

    def prompt(self, board: Board, hand: Hand) -> KingReturnsPrompt:
        return KingReturnsPrompt(board.turn, PASS_OR_USE)

    def act(self, referee: Referee, seat: int, move: KingReturns) -> None:
        if move.choice == "use":
            referee.announce(PlotPlayed(seat, self.phase))
            referee.announce(TeamCancelled(referee.board.rejections + 1))
            after_rejection(referee)


class WeFoundYou(Offered, tag="we_found_you"):
    """Make `target` play face up, or pass."""


class WeFoundYouPrompt(OfferPrompt, tag="we_found_you"):
    private = False


class MayExpose(MayUse):
    phase = "we_found_you"

    def prompt(self, board: Board, hand: Hand) -> WeFoundYouPrompt:
        return WeFoundYouPrompt(board.turn, face_down(board, but=self.seat))

    def act(self, referee: Referee, seat: int, move: WeFoundYou) -> None:
        if move.target is not None:
            referee.announce(PlotPlayed(seat, self.phase, move.target))


class ShowFaceUpCards(Automatic):
    needs = ("plot",)

    def run(self, referee: Referee) -> None:
        for seat in referee.board.badged(FACE_UP):
            quest, card = referee.cards[-1].quest, referee.pile[seat]
            referee.announce(CardShown(seat, quest, card.success, card.if_special))


class Ambush(Offered, tag="ambush"):
    """Look at `target`'s card, or pass."""


class AmbushPrompt(OfferPrompt, tag="ambush"):
    private = False


class MayAmbush(MayUse):
    phase = "ambush"

    def due(self, board: Board) -> bool:
        return super().due(board) and bool(self._targets(board))

    def prompt(self, board: Board, hand: Hand) -> AmbushPrompt:
        return AmbushPrompt(board.turn, self._targets(board))

    def act(self, referee: Referee, seat: int, move: Ambush) -> None:
        if move.target is not None:
            referee.announce(PlotPlayed(seat, self.phase, move.target))
            peek(referee, seat, move.target, "ambush")
            # The seat may hold the other Ambush too.
            referee.push(self)

    def _targets(self, board: Board) -> tuple[int, ...]:
        taken = board.badged(AMBUSHED)
        return tuple(seat for seat in face_down(board, but=self.seat) if seat not in taken)
