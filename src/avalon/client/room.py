"""The client's copy of a room, kept from the socket's frames."""

from functools import reduce
from operator import getitem
from typing import Any

import msgspec

from avalon.engine import AvalonError, View
from avalon.records import codec


class RoomCopy:
    """It stays as JSON, so that a later server's new keys and values do no harm."""

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}

    def update(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "room":
            self._fields = frame
            return
        for path, value in frame.get("set", {}).items():
            *parents, key = path.split(".")
            reduce(getitem, parents, self._fields)[key] = value
        for path, items in frame.get("add", {}).items():
            *parents, key = path.split(".")
            reduce(getitem, parents, self._fields)[key] += items

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    @property
    def is_known(self) -> bool:
        return bool(self._fields)

    @property
    def name(self) -> str:
        return str(next(each["name"] for each in self["members"] if each["id"] == self["you"]))

    @property
    def is_running(self) -> bool:
        return self["game"] is not None and self["game"]["winner"] is None

    @property
    def seat(self) -> int | None:
        """Our seat in the running or last game."""
        seat: int | None = self["game"]["seat"] if self["game"] else None
        return seat

    @property
    def id_at_table(self) -> int:
        """The id that motions know us by. In an anonymous game it is not our member's."""
        is_playing = self.is_running and self.seat is not None
        return int(self["match"]["seats"][self.seat]["member"] if is_playing else self["you"])

    @property
    def prompt_id(self) -> int | None:
        prompt = self["game"] and self["game"]["prompt"]
        return int(prompt["id"]) if prompt else None

    @property
    def is_asking(self) -> bool:
        """Whether the question before the table is ours."""
        return self["motion"] is not None and self["motion"]["by"] == self["you"]

    @property
    def has_stand_in(self) -> bool:
        if not self.is_running or self.seat is None:
            return False
        return self["match"]["seats"][self.seat]["bot"] is not None

    def view(self) -> View:
        try:
            return codec.convert(self["game"], View)
        except msgspec.ValidationError as error:
            message = f"This game has rules that are new to this version of Avalon ({error})."
            raise AvalonError("newer_server", message) from None
