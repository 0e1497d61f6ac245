"""What the server must do by itself, and when: move for bots, and end turns that run out."""

import zlib
from typing import Literal, NamedTuple

from avalon.rooms.room import Room

# The shortest and longest that a bot seems to think, in milliseconds, by phase.
_PONDERING = (3500, 5000)
_THINKING = {
    "vote": (700, 2200),
    "quest": (2500, 3500),
    **dict.fromkeys(["propose", "examine", "recruit", "assassinate"], _PONDERING),
}
# Add-ons ask many small questions, and most are answered with a pass.
_GLANCING = (1500, 2500)
# A bot that leads first gives people time to look at their roles.
_FIRST_LOOK = 2000

LONG_WAIT = 20_000
# How long a request waits for an answer.
REQUEST_STANDS = 10 * 60_000


class ScheduledAction(NamedTuple):
    due: int
    kind: Literal["bot_move", "time_out", "close_motion", "lapse_request"]
    # The turn; or the motion; or the member whose request it is.
    about: int
    # The seat that a bot plays.
    seat: int = 0


def schedule(room: Room, pace: float) -> list[ScheduledAction]:
    if room.deleted_at is not None:
        return []
    pending = _in_game(room, pace)
    if room.motion and room.motion.closes_at is not None:
        pending.append(ScheduledAction(room.motion.closes_at, "close_motion", room.motion.id))
    if room.requests or room.applicants:
        asked_at = {request.by: request.opened_at for request in room.requests}
        asked_at |= {applicant.id: applicant.since for applicant in room.applicants}
        pending += [
            ScheduledAction(at + REQUEST_STANDS, "lapse_request", by) for by, at in asked_at.items()
        ]
    return pending


def _in_game(room: Room, pace: float) -> list[ScheduledAction]:
    if not (room.match and room.play and room.running):
        return []
    state = room.play.state
    turn = state.board.turn
    pending = [
        ScheduledAction(
            room.turn_opened_at + round(pace * thinking_time(room, index)), "bot_move", turn, index
        )
        for index, seat in enumerate(room.match.seats)
        if seat.bot and state.hands[index].prompt
    ]
    if room.match.deadline is not None:
        pending.append(ScheduledAction(room.match.deadline, "time_out", turn))
    return pending


def thinking_time(room: Room, seat: int) -> int:
    """Made from public facts alone, so that it tells nothing, and every node agrees on it."""
    assert room.play
    board = room.play.state.board
    shortest, longest = _THINKING.get(board.phase, _GLANCING)
    scatter = zlib.crc32(f"{seat} {board.turn} {board.leader}".encode())
    is_first = board.turn == room.play.dealt.after_turn + 1
    return shortest + scatter % (longest - shortest) + is_first * _FIRST_LOOK
