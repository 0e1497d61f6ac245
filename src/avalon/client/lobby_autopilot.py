"""What a joined bot does besides moving, so that it never holds up the people at the table."""

from typing import Any

from avalon.client.connection import Connection
from avalon.engine.table import MAX_PLAYERS

Command = dict[str, Any]


class LobbyAutopilot:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._room = connection.room
        self._has_sat = False
        # The earlier members that it has handed the hosting to.
        self._passed_back: set[int] = set()

    async def keep(self) -> None:
        while True:
            await self._connection.until(self._due)
            await self._do(self._due())

    async def _do(self, command: Command | None) -> None:
        if command is None:
            return
        if await self._connection.send(command):
            # Refused. Asking again would only get the same answer.
            await self._connection.until(lambda: self._due() != command)
        elif command["type"] == "make_host" and command["member"] < self._room["you"]:
            self._passed_back.add(command["member"])

    def _due(self) -> Command | None:
        return self._sit() or self._resume() or self._consent() or self._pass_on_hosting()

    def _sit(self) -> Command | None:
        """Take the first free seat; but stay out of it if the host then takes it away."""
        room = self._room
        self._has_sat = self._has_sat or room["you"] in room["seating"]
        if self._has_sat or room.is_running or len(room["seating"]) >= MAX_PLAYERS:
            return None
        return {"type": "sit"}

    def _resume(self) -> Command | None:
        return {"type": "resume"} if self._room.has_stand_in else None

    def _consent(self) -> Command | None:
        """Side with most of those who have answered: a silent voter would count as a no."""
        motion, you = self._room["motion"], self._room.id_at_table
        if not motion or you not in motion["voters"] or you in motion["yes"] + motion["no"]:
            return None
        lead = len(motion["yes"]) - len(motion["no"])
        if motion["by"] not in motion["voters"] and motion["kind"] != "seat":
            # Asking is an answer too, or a host who only watches could never move a table of bots.
            # But whoever wants a seat would be shown its secrets, so they have no say in it.
            lead += 1
        return {"type": "consent", "motion": motion["id"], "agree": lead > 0} if lead else None

    def _pass_on_hosting(self) -> Command | None:
        """A bot starts no games. It passes back only once to each, so two never swap for ever."""
        room = self._room
        if room["host"] != room["you"]:
            return None
        # Even to someone who is away: anyone can take over from them, but not from us.
        people = [each["id"] for each in room["members"] if not (each["bot"] or each["screen"])]
        later = [member for member in people if member > room["you"]]
        earlier = [member for member in people if member < room["you"]]
        heirs = later + [member for member in earlier if member not in self._passed_back]
        return {"type": "make_host", "member": heirs[0]} if heirs else None
