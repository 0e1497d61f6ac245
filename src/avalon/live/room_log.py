"""Rebuilding a room from its log, and the indexes that are written along with the log."""

from avalon.live import logs
from avalon.rooms import storage
from avalon.rooms.commands.ownership import RESTORABLE_FOR
from avalon.rooms.facts import after
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Room
from avalon.rooms.schedule import ScheduledAction
from avalon.store import Append, Entry, RoomIndex, StoredRoom
from avalon.store.base import Place


def restored(code: str, stored: StoredRoom) -> Room:
    try:
        room = storage.decode_room(stored.snapshot) if stored.snapshot else Room(code)
        return replayed(room, stored.snapshot_seq, stored.entries)
    except Exception as error:
        logs.failure("room_damaged", error, room=code)
        raise RefusedError("room_damaged") from None


def replayed(room: Room, last_seq: int, entries: list[Entry]) -> Room:
    for seq, entry in enumerate(entries, start=last_seq + 1):
        if entry.seq != seq:
            raise LookupError(seq)
        room = after(room, storage.decode_facts(entry.facts), entry.at)
    return room


def index_of(room: Room, pending: list[ScheduledAction]) -> RoomIndex:
    kept = bool(room.games_finished or room.play)
    erase_at = None if room.deleted_at is None else room.deleted_at + RESTORABLE_FOR
    return RoomIndex(min(pending).due if pending else None, kept, erase_at)


def with_places(write: Append, before: Room, room: Room) -> Append:
    """Keep the index of each profile's rooms in step with the log."""
    old, new = _places(before), _places(room)
    changed = tuple(place for profile, place in new.items() if old.get(profile) != place)
    return write._replace(places_set=changed, places_gone=tuple(old.keys() - new.keys()))


def _places(room: Room) -> dict[str, Place]:
    # A profile that only carries guests, or only waits at the door, has tokens here all the same.
    profiles = [keys.profile for keys in room.keys] + [each.profile for each in room.people]
    places = {profile: Place(profile) for profile in profiles if profile}
    for person in room.people:
        if person.admission and (profile := person.admission.profile):
            places[profile] = Place(profile, person.profile, person.admission.by)
    return places
