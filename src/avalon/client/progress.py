"""Noting the games that end, and telling the bot's owner how things go."""

from collections.abc import Callable

from avalon.client.room import RoomCopy
from avalon.engine import GameEnded, View
from avalon.prose.past import ending_words
from avalon.text import Translator
from avalon.text.terminal import printable


class Progress:
    """It names a role only once the game is over: the bot's owner may be playing too."""

    def __init__(self, report: Callable[[str], object], t: Translator) -> None:
        self.ended: list[View] = []
        self._report = report
        self._t = t
        self._has_joined = False
        self._is_lost = False
        # The numbers of the last games that were seen to start and to end.
        self._last_started = 0
        self._last_ended = 0

    @property
    def has_played(self) -> bool:
        return self._last_started > 0

    def asking(self, name: str) -> None:
        self._tell("join.asking", name=name)

    def fell_back(self, cause: str) -> None:
        self._tell("join.fell_back", cause=self._t(f"review.fallback.{cause}"))

    def see(self, room: RoomCopy) -> None:
        if not self._has_joined:
            is_seated = room["you"] in room["seating"]
            key = "join.seated" if is_seated else "join.watching"
            self._tell(key, code=room["code"], name=room.name)
        elif self._is_lost:
            self._tell("join.back")
        self._has_joined, self._is_lost = True, False
        if room.seat is not None:
            self._see_game(room, room["match"]["number"])

    def lost(self) -> None:
        if not self._is_lost:
            self._tell("join.lost")
        self._is_lost = True

    def dismissed(self) -> None:
        self._tell("join.dismissed")

    def _see_game(self, room: RoomCopy, number: int) -> None:
        if number != self._last_started:
            self._last_started = number
            self._tell("join.started", number=number)
        if not room.is_running and number != self._last_ended:
            self._last_ended = number
            view = room.view()
            self.ended.append(view)
            self._tell(
                "join.won" if view.seat in view.latest(GameEnded).winners else "join.was_beaten",
                number=number,
                role=self._t(f"role.{view.role}"),
                ending=ending_words(view, self._t),
            )

    def _tell(self, key: str, **values: object) -> None:
        self._report(printable(self._t(key, **values)))
