"""The three rules of docs/people.md hold through any joins, leaves, lost devices and motions.

The test keeps its own account of who has been trusted with what, from the commands that it sent.
"""

import contextlib
from collections import defaultdict
from itertools import count

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from avalon import AvalonError
from avalon.rooms.access import Visitor
from avalon.rooms.commands import Context, outcome, read_command
from avalon.rooms.commands.entry import HandBack, Join
from avalon.rooms.commands.motions import CloseMotion
from avalon.rooms.commands.ownership import Delete
from avalon.rooms.record_names import RecordNames
from avalon.rooms.room import SERVER
from avalon.rooms.views import applicants_view, own_view
from tests.rooms.evening import Evening

FRIENDS = ["Ana", "Bo", "Cy", "Dev", "Eli"]
FRIEND = st.sampled_from(FRIENDS)
ANYONE = st.sampled_from([*FRIENDS, "Zed", "Zed"])
MEMBER = st.integers(1, 8)
serial = count()


class Phone:
    def __init__(self, profile=None):
        self.visitor = Visitor(profile or f"profile {next(serial)}", f"device {next(serial)}")
        self.token = f"token {next(serial)}"
        self.awake = True

    @property
    def profile(self):
        return self.visitor.profile


class Absent:
    """The members for whom no phone that is awake holds a token."""

    def __init__(self, machine):
        self.machine = machine

    def __contains__(self, member):
        phones = self.machine.phones
        return not any(phones[who].awake and self.machine.member(who) == member for who in phones)


class ThreeRules(RuleBasedStateMachine):
    @initialize(started=st.booleans(), locked=st.booleans())
    def gather(self, started, locked):
        self.evening = Evening(players=0)
        self.evening.gone = Absent(self)
        self.phones = {who: Phone() for who in [*FRIENDS, "Zed"]}
        for who in FRIENDS:
            self.knock(who, who, returning=False)
        self.own_profile = {self.member(who): self.phones[who].profile for who in FRIENDS}
        self.named_by_owner = {self.phones["Ana"].profile}
        self.vouchers = defaultdict(set)
        self.seat_shown = {}
        self.last_deal = 0
        self.evening.start().play_until("over")
        self.send("Ana", "lock", locked=locked)
        if started:
            self.evening.start()

    @property
    def room(self):
        return self.evening.room

    def member(self, who):
        keys = self.room.keys_with(self.phones[who].token)
        return keys.member if keys and not keys.dormant else None

    def is_inside(self, who):
        return self.room.has_member(self.member(who))

    def send(self, who, kind, **fields):
        """Whether it was accepted."""
        self.phones[who].awake = True
        with contextlib.suppress(AvalonError):
            return self.member(who) and self.evening.send(self.member(who), kind, **fields)
        return False

    def knock(self, who, name, returning):
        phone = self.phones[who]
        phone.awake = True
        if self.member(who) is None:
            join = Join(phone.token, name, returning=returning, visitor=phone.visitor, id="join")
            with contextlib.suppress(AvalonError):
                self.evening.run(SERVER, join)

    def profiles_in(self, member):
        keys = [keys.profile for keys in self.room.keys if keys.member == member]
        person = self.room.person(member)
        return {*keys, *([person.profile, person.holder] if person else [])}

    @rule(who=FRIEND, has_recovery_code=st.booleans(), asks=st.booleans())
    def lose_a_phone(self, who, has_recovery_code, asks):
        self.phones[who] = Phone(self.phones[who].profile if has_recovery_code else None)
        if asks:
            self.knock(who, who, returning=True)

    @rule(who=ANYONE)
    def sleep(self, who):
        self.phones[who].awake = False

    @rule(who=FRIEND)
    def all_sleep_but_one(self, who):
        for other in FRIENDS:
            self.phones[other].awake = other == who

    @rule(who=ANYONE, returning=st.booleans())
    def join(self, who, returning):
        self.knock(who, who, returning)

    @rule(victim=FRIEND, new_profile=st.booleans())
    def pose_as_a_friend(self, victim, new_profile):
        self.phones[victim].awake = False
        self.phones["Zed"] = Phone(None if new_profile else self.phones["Zed"].profile)
        self.knock("Zed", victim, returning=True)

    @rule(who=ANYONE, kind=st.sampled_from(["leave", "start", "lock", "resume"]))
    def command(self, who, kind):
        self.send(who, kind)

    @rule(who=ANYONE)
    def take_over_the_hosting(self, who):
        self.send(who, "make_host", member=self.member(who) or 0)

    @rule(who=ANYONE, kind=st.sampled_from(["make_admin", "confirm"]), member=MEMBER)
    def name_someone(self, who, kind, member):
        if self.send(who, kind, member=member):
            assert self.phones[who].profile in self.named_by_owner
            if kind == "make_admin" or member in (self.room.owner, *self.room.admins):
                self.named_by_owner |= self.profiles_in(member)

    @rule(
        who=ANYONE,
        motion=st.sampled_from(["redeal", "abandon", "seat", "bot", "replace"]),
        seat=st.integers(0, 4),
    )
    def ask(self, who, motion, seat):
        request = self.room.requests[0].id if self.room.requests else None
        self.send(who, "ask", motion=motion, seat=seat, request=request)

    @rule(
        voters=st.lists(ANYONE, min_size=1, max_size=5), agree=st.sampled_from([True] * 3 + [False])
    )
    def answer(self, voters, agree):
        question = self.room.motion or next(iter(self.room.requests), None)
        for who in voters if question else ():
            is_player = self.room.is_playing(self.member(who))
            is_open = question.id in [each.id for each in (*self.room.requests, question)]
            was_decided = (self.room.last_decided or [None])[0] == question.id
            if not self.send(who, "consent", motion=question.id, agree=agree) or not agree:
                continue
            if is_player and is_open and not was_decided:
                self.vouchers[question.id].add(self.member(who))
            has_rank = question.member in (self.room.owner, *self.room.admins)
            is_named = self.phones[who].profile in self.named_by_owner
            if question.kind == "place" and has_rank and is_named:
                self.named_by_owner |= self.profiles_in(question.member)
            self.a_seats_secrets_go_only_to_its_profile_or_by_the_tables_word(question)

    @rule()
    def let_time_pass(self):
        self.evening.now += 130_000
        if self.room.motion and self.room.motion.closes_at:
            self.evening.run(SERVER, CloseMotion(self.room.motion.id, id="close"))

    @invariant()
    def only_the_owner_and_those_they_name_have_power_over_the_room(self):
        for who, phone in self.phones.items():
            if self.member(who) and phone.profile not in self.named_by_owner:
                assert not self.would_obey(who, "void", game=1)
                assert not self.would_obey(who, "merge", person=1, into=2)
                assert not self.would_obey(who, "unban", member=6)
                assert not self.would_accept(self.member(who), Delete(id="delete"))

    def would_obey(self, who, kind, **fields):
        """Whether it would be accepted. The room is left as it is."""
        return self.would_accept(
            self.member(who), read_command({"id": "x", "type": kind, **fields})
        )

    def would_accept(self, member, command):
        evening = self.evening
        context = Context(member, evening.now, evening.rng, evening.gone.__contains__)
        with contextlib.suppress(AvalonError):
            return outcome(command, self.room, context)
        return False

    @invariant()
    def a_seats_secrets_go_only_to_its_profile_or_by_the_tables_word(self, request=None):
        if not self.room.running:
            return
        deal = self.room.match.number
        is_new_deal, self.last_deal = deal != self.last_deal, deal
        for keys in self.room.keys:
            seat = None if keys.dormant else own_view(self.room, keys.member).game.seat
            if seat is None:
                continue
            is_known = (deal, keys.profile) in self.seat_shown
            is_own = keys.profile in (
                self.own_profile.get(keys.member),
                self.room.person(keys.member).profile,
            )
            if not (is_new_deal or is_known or is_own):
                self.check_vouching(request, seat)
            assert self.seat_shown.setdefault((deal, keys.profile), seat) == seat

    def check_vouching(self, request, seat):
        assert request, "A seat was shown to a new profile, and nobody had been asked."
        others = [each for index, each in enumerate(self.room.match.seats) if index != seat]
        present = [each for each in others if not each.bot and each.member not in self.evening.gone]
        vouchers = len(self.vouchers[request.id])
        assert vouchers >= 2
        assert 2 * vouchers > len(present)

    @invariant()
    def whoever_asks_sees_nothing_and_blocks_nothing(self):
        for applicant in self.room.applicants:
            view = applicants_view(self.room, applicant)
            assert (view["game"], view["chat"], len(view["members"])) == (None, (), 1)
            assert not self.room.has_member(applicant.id)
        assert self.room.motion is None or self.room.has_member(self.room.motion.by)

    def teardown(self):
        """There is always a way on, to the next game, under their own names, with their record."""
        if not hasattr(self, "last_deal"):
            return
        self.phones["Zed"].awake = False
        self.evening.now += 130_000
        for who in FRIENDS:
            self.knock(who, who, returning=True)
        host = next(filter(self.is_inside, FRIENDS), None) or self.hand_back()
        if self.room.host not in map(self.member, FRIENDS):
            assert self.send(host, "make_host", member=self.member(host))
        host = next(who for who in FRIENDS if self.member(who) == self.room.host)

        if self.room.running:
            assert self.send(host, "ask", motion="abandon")
            for who in FRIENDS:
                self.send(who, "consent", motion=self.room.last_motion, agree=True)
            self.let_time_pass()
        assert not self.room.running

        self.send(host, "lock", locked=False)
        for who in FRIENDS:
            if self.room.applicant(self.member(who)):
                self.send(who, "leave")
            self.knock(who, who, returning=True)
            for request in self.room.requests:
                if request.by == self.member(who):
                    assert self.send(host, "consent", motion=request.id, agree=True)
            assert self.send(who, "sit")
        for member in set(self.room.seating) - set(map(self.member, FRIENDS)):
            assert self.send(host, "sit", member=member, seated=False)
        assert self.send(host, "start")

        names = RecordNames(self.room)
        booked = {
            seat.name: names.identity(seat.member, seat.name) for seat in self.room.match.seats
        }
        assert booked == {who: number for number, who in enumerate(FRIENDS, start=1)}

    def hand_back(self):
        phone = self.phones["Ana"] = Phone()
        self.evening.run(SERVER, HandBack(phone.token, "Ana", visitor=phone.visitor, id="back"))
        return "Ana"


TestThreeRules = ThreeRules.TestCase
TestThreeRules.settings = settings(
    max_examples=150,
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
