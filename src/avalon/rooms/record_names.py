"""Whose games are whose, and the name that each person has in the room's record today."""

from itertools import chain, count

from avalon.rooms.room import Person, Room
from avalon.text.names import name_key

# A line of the record: a person's id, or the name key of a guest who is known by nothing else.
Identity = int | str


class RecordNames:
    """No two lines get the same name, so an export can go by name and still agree with the room."""

    def __init__(self, room: Room) -> None:
        self._people = {person.id: person for person in room.people}
        self._aliases = {person.alias: person for person in room.people if person.alias}
        self.names: dict[Identity, str] = {}
        self._taken: set[str] = set()
        # Those who are in the room have first claim on their names.
        for person in sorted(room.people, key=lambda person: not room.has_member(person.id)):
            if person.has_played:
                self.name(person.id, person.name)

    def identity(self, member: int | None, name: str) -> Identity:
        """The line for a seat that this member played under this name."""
        person = self._people.get(member or 0)
        if person is None or not (person.profile or person.alias or person.merged_into):
            key = name_key(person.name if person else name)
            namesake = self._aliases.get(key)
            # A later guest does not add to the record of someone who has a profile.
            if namesake is None or (person and namesake.profile):
                return key
            person = namesake
        return self._after_merges(person).id

    def name(self, member: int | None, name: str) -> str:
        identity = self.identity(member, name)
        if identity not in self.names:
            person = self._people.get(identity if isinstance(identity, int) else member or 0)
            wanted = person.name if person else name
            choices = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
            chosen = next(each for each in choices if name_key(each) not in self._taken)
            self._taken.add(name_key(chosen))
            self.names[identity] = chosen
        return self.names[identity]

    def _after_merges(self, person: Person) -> Person:
        seen = {person.id}
        while person.merged_into in self._people and person.merged_into not in seen:
            seen.add(person.merged_into)
            person = self._people[person.merged_into]
        return person
