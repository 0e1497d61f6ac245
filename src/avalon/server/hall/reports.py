"""Reports, sanctions and blocks as they are shown, on a page or on the command line."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from avalon.live.clock import now
from avalon.rooms.refusal import RefusedError
from avalon.rooms.reports import Complaint, Evidence, QuotedLine
from avalon.store.moderation import ModerationStore, SanctionKind, StoredReport
from avalon.store.profiles import Profile

MAX_DAYS = 3650
REPORTS_SHOWN = 100

_DAY = 24 * 3_600_000


class HallPlayer(Struct):
    id: str
    name: str


class Report(Struct):
    """`name` is what `accused` went by in the room. They have no profile if they were a guest.

    `reporters` is how many different people have reported them in the last 90 days.
    """

    id: str
    made_at: int
    is_closed: bool
    room: str
    reporter: str | None
    accused: HallPlayer | None
    name: str
    reporters: int
    complaint: Complaint
    note: str
    lines: tuple[QuotedLine, ...]


class Sanction(Struct):
    """With no `until`, it is for good."""

    player: HallPlayer
    kind: SanctionKind
    until: int | None


class HallStanding(Struct):
    """How a profile stands in the hall, and whom it has blocked."""

    id: str
    is_operator: bool
    sanction: Sanction | None
    blocked: list[HallPlayer]


async def standing_of(store: ModerationStore, profile: Profile) -> HallStanding:
    own = HallPlayer(profile.id, profile.name)
    stored = await store.sanction_of(profile.id, now())
    return HallStanding(
        id=profile.id,
        is_operator=profile.id in await store.operators(),
        sanction=Sanction(own, stored.kind, stored.until) if stored else None,
        blocked=[HallPlayer(*each) for each in (await store.blocked_by(profile.id)).items()],
    )


async def read_reports(store: ModerationStore, closed: bool) -> list[tuple[Report, Evidence]]:
    found = []
    for stored in await store.reports(REPORTS_SHOWN, closed=closed):
        # One damaged report must not hide the rest.
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            evidence = msgspec.json.decode(stored.evidence, type=Evidence)
            found.append((_report(stored, evidence), evidence))
    return found


async def read_sanctions(store: ModerationStore) -> list[Sanction]:
    return [
        Sanction(HallPlayer(each.profile, each.name), each.kind, each.until)
        for each in await store.sanctions(now())
    ]


async def impose(store: ModerationStore, player: str, kind: SanctionKind, days: int | None) -> None:
    until = None if days is None else now() + days * _DAY
    if not await store.sanction(player, kind, now(), until):
        raise RefusedError("not_in_hall")


def _report(stored: StoredReport, evidence: Evidence) -> Report:
    return Report(
        id=stored.id,
        made_at=stored.made_at,
        is_closed=stored.closed_at is not None,
        room=evidence.room,
        reporter=stored.reporter_name,
        accused=HallPlayer(stored.accused, stored.accused_name or "") if stored.accused else None,
        name=evidence.name,
        reporters=stored.reporters,
        complaint=evidence.complaint,
        note=evidence.note,
        lines=evidence.lines,
    )
