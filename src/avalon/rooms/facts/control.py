"""Facts about who runs the room, and what they and the table have decided."""

from msgspec.structs import replace

from avalon.rooms.facts.base import Fact
from avalon.rooms.listing import Listing
from avalon.rooms.room import BannedMember, Cooldown, Motion, Room


class HostSet(Fact, frozen=True, tag="host_set"):
    host: int | None

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, host=self.host)


class OwnerSet(Fact, frozen=True, tag="owner_set"):
    owner: int

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, owner=self.owner)


class AdminsSet(Fact, frozen=True, tag="admins_set"):
    admins: tuple[int, ...]

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, admins=self.admins)


class LockSet(Fact, frozen=True, tag="lock_set"):
    locked: bool

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, locked=self.locked)


class ListingSet(Fact, frozen=True, tag="listing_set"):
    listing: Listing | None

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, listing=self.listing)


class MutedSet(Fact, frozen=True, tag="muted_set"):
    muted: tuple[int, ...]

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, muted=self.muted)


class BansSet(Fact, frozen=True, tag="bans_set"):
    bans: tuple[BannedMember, ...]

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, bans=self.bans)


class VoidedSet(Fact, frozen=True, tag="voided_set"):
    voided: tuple[int, ...]

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, voided=self.voided)


class DeletedSet(Fact, frozen=True, tag="deleted_set"):
    deleted: bool

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, deleted_at=at if self.deleted else None)


class ClubSet(Fact, frozen=True, tag="club_set"):
    club: str | None

    def apply(self, room: Room, at: int) -> Room:
        return replace(room, club=self.club)


class MotionSet(Fact, frozen=True, tag="motion_set"):
    motion: Motion | None

    def apply(self, room: Room, at: int) -> Room:
        last_motion = max(room.last_motion, self.motion.id if self.motion else 0)
        return replace(room, motion=self.motion, last_motion=last_motion)


class RequestSet(Fact, frozen=True, tag="request_set"):
    """Each member or applicant has one request at most. None takes theirs away."""

    by: int
    request: Motion | None

    def apply(self, room: Room, at: int) -> Room:
        requests = [request for request in room.requests if request.by != self.by]
        requests += [self.request] if self.request else []
        requests.sort(key=lambda request: request.id)
        last_motion = max(room.last_motion, self.request.id if self.request else 0)
        return replace(room, requests=tuple(requests), last_motion=last_motion)


class Decided(Fact, frozen=True, tag="decided"):
    motion: int
    agreed: bool

    def apply(self, room: Room, at: int) -> Room:
        # A motion that passes at once is never opened, but its id is used up all the same.
        last_motion = max(room.last_motion, self.motion)
        return replace(room, last_decided=(self.motion, self.agreed), last_motion=last_motion)


class CooldownSet(Fact, frozen=True, tag="cooldown_set"):
    cooldown: Cooldown

    def apply(self, room: Room, at: int) -> Room:
        others = (each for each in room.cooldowns if each.question != self.cooldown.question)
        running = tuple(each for each in (*others, self.cooldown) if each.until > at)
        return replace(room, cooldowns=running)
