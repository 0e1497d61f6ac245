"""Requests: to come in, to have one's place back on a new device, or to take over a seat.

They stand beside the table's own motion, and never hold it up. A request that would show a seat's
secrets needs most of the other players who are present, and at least two. The host has no more say
in that than anyone. Any other request needs only a nod from the host or an admin.
"""

from msgspec.structs import replace

from avalon.engine.table import MAX_PLAYERS
from avalon.rooms.access import (
    dormant_tokens,
    has_rank,
    is_admin,
    is_owner,
    may_return,
    places_of,
    seat_kept_for,
)
from avalon.rooms.aliases import shown_name
from avalon.rooms.commands.base import (
    Command,
    Context,
    cooling_down,
    notice,
    require_no_cooldown,
    require_person,
    require_voice,
)
from avalon.rooms.commands.members import arrival, departure, making_space
from avalon.rooms.facts import Fact, after
from avalon.rooms.facts.control import Decided, HostSet, OwnerSet, RequestSet
from avalon.rooms.facts.game import SeatingSet, SeatSet
from avalon.rooms.facts.people import ApplicantAdded, KeysRemoved, KeysSet, MemberGone, PersonSet
from avalon.rooms.refusal import RefusedError
from avalon.rooms.room import Admission, Applicant, Keys, Motion, Person, Room, Seat
from avalon.rooms.text import look_alike
from avalon.text.names import name_key

FEWEST_TO_VOUCH = 2
MAX_APPLICANTS = 20


def applying(
    room: Room,
    applicant: Applicant,
    keys: Keys,
    claimed: Person | None,
    context: Context,
    *,
    quiet: bool = False,
    as_newcomer: bool = False,
) -> list[Fact]:
    """Let someone wait at the door. With `quiet`, no refusal depends on who is inside."""
    require_no_cooldown(room, _question(applicant.profile, applicant.name), context)
    if claimed and room.alias_of(claimed.id):
        # The table could not vouch for them without being shown which seat is theirs.
        if not quiet:
            raise RefusedError("anonymous_game")
        claimed = None
    if claimed and not quiet:
        require_unused(room, claimed.id, context)
    if claimed and seat_kept_for(room, claimed.id) is not None and applicant.profile:
        places = {person.id for person in places_of(room, applicant.profile)}
        if places.intersection(room.seat_holders) - {claimed.id}:
            raise RefusedError("held_a_seat")

    facts: list[Fact] = [MemberGone(other.id) for other in _displaced(room, applicant)]
    facts.append(ApplicantAdded(applicant, keys))
    if not (claimed or as_newcomer):
        return facts
    request = Motion(
        id=applicant.request,
        kind="entry",
        by=applicant.id,
        voters=(),
        opened_at=context.now,
        name=claimed.name if claimed else applicant.name,
        carrier=applicant.carrier,
        member=claimed.id if claimed else None,
    )
    return [*facts, RequestSet(request.by, _with_voters(room, request, context))]


def _displaced(room: Room, new: Applicant) -> list[Applicant]:
    """The same profile's earlier request. At a crowded door, the one least likely to be real."""
    earlier = [each for each in room.applicants if new.profile and each.profile == new.profile]
    if earlier or len(room.applicants) < MAX_APPLICANTS:
        return earlier
    shown = {request.by for request in room.requests}
    return [min(room.applicants, key=lambda each: each.id in shown)]


def asking_for_seat(room: Room, index: int, context: Context) -> list[Fact]:
    """An onlooker asks to take over a bot's seat, or that of someone who has gone."""
    member = room.member(context.member)
    if not member.is_person:
        raise RefusedError("screen_cannot")
    require_voice(room, context)
    # A guest who leaves and joins again has a new id, so the name counts too.
    held = {
        stint.seat
        for stint in room.stints
        if stint.member == member.id or look_alike(stint.name, member.name)
    }
    if held - {index} or room.is_playing(member.id) or member.id in room.replaced:
        raise RefusedError("held_a_seat")
    require_unused(room, room.game()[0].seats[index].member, context)
    if len(players_but(room, index)) < FEWEST_TO_VOUCH:
        raise RefusedError("too_few_to_vouch", needed=FEWEST_TO_VOUCH)
    if any(request.by == member.id and request.seat == index for request in room.requests):
        return []
    require_no_cooldown(room, _question(None, member.name), context)
    request = Motion(
        id=room.last_motion + 1,
        kind="seat",
        by=member.id,
        voters=(),
        opened_at=context.now,
        seat=index,
        name=member.name,
        carrier=member.carrier,
    )
    return [RequestSet(member.id, _with_voters(room, request, context))]


def answering(room: Room, request: Motion, agree: bool, context: Context) -> list[Fact]:
    holder = _holder(room, request)
    if not agree and context.member in (request.by, holder):
        return _refusal(room, request, context)
    if request.kind != "seat":
        if context.member not in _doorkeepers(room):
            raise RefusedError("host_only")
        return granting(room, request, context) if agree else _refusal(room, request, context)

    if context.member not in players_but(room, request.seat):
        raise RefusedError("not_playing")
    if context.member in request.yes + request.no:
        raise RefusedError("already_moved")
    if agree:
        require_unused(room, holder, context)
    request = _with_voters(room, with_answer(request, context.member, agree), context)
    if len(request.yes) >= FEWEST_TO_VOUCH and 2 * len(request.yes) > len(request.voters):
        return granting(room, request, context)
    if 2 * len(request.no) >= len(request.voters):
        return _refusal(room, request, context)
    return [RequestSet(request.by, request)]


class LapseRequest(Command, frozen=True):
    by: int

    def decide(self, room: Room, context: Context) -> list[Fact]:
        return [_withdrawal(room, self.by)]


def keeping_requests_current(room: Room, context: Context) -> list[Fact]:
    """What a request needs depends on who is playing and who hosts, and those may have changed."""
    facts: list[Fact] = []
    for request in room.requests:
        if not _can_be_granted(room, request):
            facts.append(_withdrawal(room, request.by))
        elif (current := _with_voters(room, request, context)) != request:
            facts.append(RequestSet(request.by, current))
    return facts


def with_answer(motion: Motion, member_id: int, agree: bool) -> Motion:
    if agree:
        return replace(motion, yes=(*motion.yes, member_id))
    return replace(motion, no=(*motion.no, member_id))


def players_but(room: Room, index: int | None) -> tuple[int, ...]:
    """The people who are playing the other seats themselves, with no bot standing in."""
    seats = enumerate(room.game()[0].seats)
    return tuple(
        seat.member for place, seat in seats if seat.member and not seat.bot and place != index
    )


def require_unused(room: Room, member_id: int | None, context: Context) -> None:
    """A place or seat is given away only once its person has been out of touch for a while."""
    for member in room.members:
        if member.id == member_id and member.is_person and not context.is_gone(member.id):
            raise RefusedError("seat_in_use", name=shown_name(room, member.id))


def granting(room: Room, request: Motion, context: Context) -> list[Fact]:
    require_unused(room, _holder(room, request), context)
    decided = Decided(request.id, agreed=True)
    applicant = room.applicant(request.by)
    if applicant is None:
        return [decided, RequestSet(request.by, None), *_handing_seat(room, request)]

    [keys] = (keys for keys in room.keys if keys.member == applicant.id)
    facts: list[Fact] = [decided, MemberGone(applicant.id)]
    if request.member is None:
        known = places_of(room, applicant.profile) if applicant.profile else []
        former = next((each for each in known if each.screen == applicant.screen), None)
        person = former or Person(applicant.id, applicant.name, applicant.screen, applicant.profile)
        return facts + making_space(room) + arrival(room, person, keys, applicant.carrier)

    person = require_person(room, request.member)
    admission = Admission(applicant.profile)
    if request.kind == "place" and may_confirm(room, context.member, person.id):
        admission = Admission(applicant.profile, True, require_person(room, context.member).holder)
    return facts + handing_place(room, person, admission, keys, applicant.carrier, context)


def may_confirm(room: Room, member_id: int, person_id: int) -> bool:
    """Nobody's word gives more power than they have to give."""
    if has_rank(room, person_id):
        return is_owner(room, member_id)
    return is_admin(room, member_id)


def handing_place(
    room: Room,
    person: Person,
    admission: Admission,
    keys: Keys,
    carrier: int | None,
    context: Context,
) -> list[Fact]:
    """Put a new device in a person's place. Whatever held it until now is out."""
    facts = _giving_up_other_place(room, admission, person, context)
    room = after(room, facts, context.now)
    dormant: list[Fact] = []
    if admission.confirmed:
        facts.append(KeysRemoved(dormant_tokens(room, person.id)))
    elif person.profile is None and person.admission is None and has_rank(room, person.id):
        # A guest has nothing but their token with which to get their rank back.
        own = [each for each in room.keys if each.member == person.id]
        dormant = [KeysSet(replace(each, link=None, dormant=True)) for each in own]

    if admission.profile and admission.profile == person.profile:
        person = replace(person, admission=None)
    elif person.profile is None and admission.confirmed:
        person = replace(person, profile=admission.profile, admission=None)
    else:
        person = replace(person, admission=admission)
    facts += arrival(room, person, keys, carrier) + dormant

    is_seat = seat_kept_for(room, person.id) is not None
    if carrier and room.has_member(carrier):
        carrier_name = room.member(carrier).name
        if is_seat:
            return [*facts, notice("seat_taken_on_device", person.name, person.name, carrier_name)]
        return [*facts, notice("seat_moved_to_device", person.name, carrier_name)]
    if is_seat:
        return [*facts, notice("seat_taken", person.name, person.name)]
    return [*facts, notice("let_back_in", person.name)]


def _giving_up_other_place(
    room: Room, admission: Admission, person: Person, context: Context
) -> list[Fact]:
    """Someone may have come in under another name first. A profile is one player at a time."""
    facts: list[Fact] = []
    for other in places_of(room, admission.profile) if admission.profile else ():
        if other.id == person.id or other.screen or other.holder != admission.profile:
            continue
        if room.running and other.id in room.seat_holders:
            raise RefusedError("held_a_seat")
        if room.has_member(other.id):
            facts += departure(room, other.id, context)
            facts += [HostSet(person.id)] if room.host == other.id else []
        if other.admission:
            facts.append(PersonSet(replace(other, admission=None)))
        elif admission.confirmed and person.merged_into is None:
            facts.append(PersonSet(replace(other, profile=None, merged_into=person.id)))
            facts += [OwnerSet(person.id)] if room.owner == other.id else []
    return facts


def _handing_seat(room: Room, request: Motion) -> list[Fact]:
    assert request.seat is not None
    heir, seat = room.member(request.by), room.game()[0].seats[request.seat]
    facts: list[Fact] = [SeatSet(request.seat, Seat(heir.name, heir.id, handed_over=True))]
    seating = [member for member in room.seating if member not in (seat.member, heir.id)]
    seating.insert(request.seat, heir.id)
    facts.append(SeatingSet(tuple(seating[:MAX_PLAYERS])))
    if seat.member and room.member(seat.member).bot:
        facts.append(MemberGone(seat.member))

    if heir.carrier and room.has_member(heir.carrier):
        carrier_name = room.member(heir.carrier).name
        return [*facts, notice("seat_taken_on_device", heir.name, seat.name, carrier_name)]
    return [*facts, notice("seat_taken", heir.name, seat.name)]


def _with_voters(room: Room, request: Motion, context: Context) -> Motion:
    seat = request.seat if request.member is None else seat_kept_for(room, request.member)
    if seat is None:
        doorkeepers = _doorkeepers(room)
        if request.member is None:
            return replace(request, voters=doorkeepers)
        return replace(request, kind="place", seat=None, voters=doorkeepers, yes=(), no=())
    players = players_but(room, seat)
    yes = tuple(member for member in request.yes if member in players)
    no = tuple(member for member in request.no if member in players)
    voters = tuple(each for each in players if each in yes + no or not context.is_gone(each))
    return replace(request, kind="seat", seat=seat, voters=voters, yes=yes, no=no)


def _can_be_granted(room: Room, request: Motion) -> bool:
    applicant = room.applicant(request.by)
    if applicant is None:
        held = {stint.seat for stint in room.stints if stint.member == request.by}
        return room.running and held <= {request.seat} and not room.is_playing(request.by)
    if request.member is None:
        return True
    if room.alias_of(request.member):
        return False
    person = room.person(request.member)
    if person is None or room.is_banned(person.id) or not may_return(room, person):
        return False
    # A program that asked for a seat expects its request to end with the game.
    return room.running or request.kind != "seat" or applicant.profile is not None


def _holder(room: Room, request: Motion) -> int | None:
    """The member who would lose their place or seat."""
    if request.member is None and request.seat is not None:
        return room.game()[0].seats[request.seat].member
    return request.member


def _doorkeepers(room: Room) -> tuple[int, ...]:
    ids = (member.id for member in room.members if not member.bot)
    return tuple(each for each in ids if each == room.host or is_admin(room, each))


def _refusal(room: Room, request: Motion, context: Context) -> list[Fact]:
    applicant = room.applicant(request.by)
    facts = [Decided(request.id, agreed=False), _withdrawal(room, request.by)]
    if context.member != request.by:
        asker = _question(applicant.profile if applicant else None, request.name or "")
        facts += [cooling_down(asker, context), notice("motion_failed")]
    return facts


def _withdrawal(room: Room, by: int) -> Fact:
    return MemberGone(by) if room.applicant(by) else RequestSet(by, None)


def _question(profile: str | None, name: str) -> str:
    """By profile where there is one, so that refusing an impostor never delays the real person."""
    return f"request {profile or name_key(name)}"
