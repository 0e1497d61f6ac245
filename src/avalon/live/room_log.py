"""Rebuilding a room from its log, and the indexes that are written along with the log."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from avalon.live import logs
from avalon.rooms import salvage, storage
from avalon.rooms.commands.ownership import RESTORABLE_FOR
from avalon.rooms.facts import after
from avalon.rooms.hall_entry import entry_basis, entry_of
from avalon.rooms.room import Room
from avalon.rooms.schedule import ScheduledAction, schedule
from avalon.store import Append, Entry, RoomIndex, Store, StoredRoom
from avalon.store.base import ListingRow, Place


class LoadedRoom(NamedTuple):
    room: Room
    # The number of the last entry in its log.
    seq: int
    # If so, `room` is only what could be salvaged.
    damaged: bool = False


async def load_room(store: Store, code: str) -> LoadedRoom | None:
    """Read the latest snapshot and the entries after it, or failing that, whatever can be read."""
    latest = await store.load(code)
    if latest is None:
        return None
    with suppress(Exception):
        return LoadedRoom(_rebuilt(code, latest), _last_seq(latest))

    # If only the snapshot is damaged then nothing is lost, since it can be made again from the
    # spare snapshot or, in a log that has never been pruned, from the first entry.
    spare = await store.load(code, spare=True)
    if spare is None:
        return None
    seq = max(_last_seq(latest), _last_seq(spare), 1)
    try:
        if _last_seq(spare) < seq:
            raise LookupError(seq)
        room = _rebuilt(code, spare)
    except Exception as error:
        logs.failure("room_damaged", error, room=code)
        games = await store.last_game_number(code)
        room = salvage.made_consistent(_salvaged(code, spare, latest), seq, games)
        return LoadedRoom(room, seq, damaged=True)
    logs.warning("snapshot_damaged", room=code)
    return LoadedRoom(room, seq)


def _last_seq(stored: StoredRoom) -> int:
    return stored.entries[-1].seq if stored.entries else stored.snapshot_seq


def _rebuilt(code: str, stored: StoredRoom) -> Room:
    room = Room(code) if stored.snapshot is None else storage.decode_room(stored.snapshot)
    room = replayed(room, stored.snapshot_seq, stored.entries)
    if room.code != code or not room.last_member:
        raise LookupError(code)
    # Data can be readable and still make no sense. It is better to find that out now, when the
    # room can be salvaged, than in every request.
    schedule(room, pace=1)
    return room


def _salvaged(code: str, spare: StoredRoom, latest: StoredRoom) -> Room:
    room = salvage.with_readable_fields(Room(code), spare.snapshot)
    for entry in spare.entries:
        if entry.seq <= latest.snapshot_seq:
            room = salvage.after_readable_facts(room, entry.facts, entry.at)
    room = salvage.with_readable_fields(room, latest.snapshot)
    for entry in latest.entries:
        room = salvage.after_readable_facts(room, entry.facts, entry.at)
    return room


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


def with_listing(write: Append, before: Room, room: Room) -> Append:
    """Keep the hall in step with the log."""
    if write.game and room.listing:
        write = write._replace(for_ladder=True)
    if entry_basis(before) == entry_basis(room):
        return write
    entry = entry_of(room)
    if entry is None:
        return write._replace(listing=ListingRow())
    table = entry.table
    quick_language = table.language if table.is_quick else None
    row = ListingRow(table.host_id, quick_language, msgspec.json.encode(entry))
    return write._replace(listing=row)


def _places(room: Room) -> dict[str, Place]:
    # A profile that only carries guests, or only waits at the door, has tokens here all the same.
    profiles = [keys.profile for keys in room.keys] + [each.profile for each in room.people]
    places = {profile: Place(profile) for profile in profiles if profile}
    for person in room.people:
        if person.admission and (profile := person.admission.profile):
            places[profile] = Place(profile, person.profile, person.admission.by)
    return places
