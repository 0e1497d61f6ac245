"""Whatever anyone sends at an anonymous table, the room stays sound and no seat is named."""

from hypothesis.stateful import initialize, invariant, rule

from avalon.rooms.views import shared_view
from tests.rooms import test_any_evening as any_evening
from tests.rooms.evening import Evening


class AnyAnonymousEvening(any_evening.AnyEvening):
    @initialize()
    def gather(self):
        self.evening = Evening().send(1, "configure", anonymous=True).start()
        self.evening.join("Late")
        self.before = self.evening.room
        self.roles_seen = {}

    @rule(who=any_evening.ANYONE, seat=any_evening.SEAT)
    def mute_an_alias(self, who, seat):
        self.send(who, True, {"kind": "mute", "member": 6 + seat})

    @invariant()
    def no_seat_names_its_player(self):
        room = self.evening.room
        people = (
            [seat for seat in room.match.seats if room.person(seat.member)] if room.running else []
        )
        assert [alias.member for alias in room.aliases] == [seat.member for seat in people]
        if not people:
            return
        view = shared_view(room, (), False)
        motion = view.motion if room.motion else None
        ids = {seat.member for seat in view.match.seats}
        ids |= {line.member for line in view.chat if line.game == view.match.number}
        ids |= {motion.by, *motion.voters} if motion else set()
        assert not ids & {seat.member for seat in people}
        assert not {seat.name for seat in people} & {each.name for each in room.members}
        assert not any(seat.handed_over for seat in people)
        assert all(request.seat is None for request in view.requests)


TestAnyAnonymousEvening = AnyAnonymousEvening.TestCase
TestAnyAnonymousEvening.settings = any_evening.TestAnyEvening.settings
