"""Members and their ranks, and whose games are whose."""

from msgspec.structs import replace

from avalon.clubs.club import Access, Club, Player, rank_of, require
from avalon.clubs.commands.base import ClubCommand, Context, Outcome, Reads
from avalon.clubs.commands.night import checked_in, checked_out
from avalon.clubs.results import players_in
from avalon.rooms.refusal import RefusedError
from avalon.rooms.text import clean_name


class AddPlayer(ClubCommand, frozen=True, tag="add_player"):
    """Add a name for someone with no phone. They can claim it later."""

    needs = Access.MEMBER

    name: str
    check_in: bool = False

    def decide(self, club: Club, context: Context) -> Outcome:
        player = club.new_player(clean_name(self.name))
        club = club.with_players(player)
        if self.check_in:
            require(context.access, Access.ADMIN)
            club = checked_in(club, player, context.now)
        return Outcome(club)


class RenamePlayer(ClubCommand, frozen=True, tag="rename"):
    """A member renames themselves, and an admin anyone of a lower rank."""

    needs = Access.MEMBER

    player: str
    name: str

    def decide(self, club: Club, context: Context) -> Outcome:
        player, name = club.player(self.player), clean_name(self.name)
        _require_self_or_superior(club, player, context)
        if namesake := club.namesake(name, but=player.id):
            raise RefusedError("club_name_taken", name=namesake.name)
        return Outcome(club.with_players(replace(player, name=name)))


class RemovePlayer(ClubCommand, frozen=True, tag="remove"):
    """Leave the club, or put someone out until `removed` is set false. Their games stay.

    A name that has no profile and no game is deleted.
    """

    needs = Access.MEMBER

    player: str
    removed: bool = True

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(players=[club.player(self.player).id], latest=1)

    def decide(self, club: Club, context: Context) -> Outcome:
        player = club.player(self.player)
        _require_self_or_superior(club, player, context)
        if not self.removed:
            return Outcome(club.with_players(replace(player, removed=False)))
        if player.id == club.owner:
            raise RefusedError("owner_must_stay")
        has_ties = player.profile or context.results or len(club.all_ids_of(player.id)) > 1
        if not has_ties:
            others = {key: each for key, each in club.players.items() if key != player.id}
            claims = tuple(claim for claim in club.claims if claim.player != player.id)
            return Outcome(replace(checked_out(club, player.id), players=others, claims=claims))
        was_put_out = player.id != context.caller.id
        player = replace(player, is_member=False, is_admin=False, removed=was_put_out)
        return Outcome(checked_out(club, player.id).with_players(player))


class SetAdmin(ClubCommand, frozen=True, tag="make_admin"):
    needs = Access.OWNER

    player: str
    admin: bool = True

    def decide(self, club: Club, context: Context) -> Outcome:
        return Outcome(club.with_players(replace(_member(club, self.player), is_admin=self.admin)))


class SetOwner(ClubCommand, frozen=True, tag="make_owner"):
    """Give the club to another member. Its former owner stays an admin."""

    needs = Access.OWNER

    player: str

    def decide(self, club: Club, context: Context) -> Outcome:
        heir = _member(club, self.player)
        club = club.with_players(replace(context.caller, is_admin=True))
        return Outcome(replace(club, owner=heir.id))


class MergePlayers(ClubCommand, frozen=True, tag="merge"):
    """Count the games of `player` as those of `into`. With no `into`, it is undone.

    A member may do it to claim a name that has no profile. Anything else needs an admin.
    """

    needs = Access.MEMBER

    player: str
    into: str | None = None

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(players=club.all_ids_of(self.player) if self.into else ())

    def decide(self, club: Club, context: Context) -> Outcome:
        player = club.player(self.player)
        if not (player.is_unclaimed and self.into == context.caller.id):
            require(context.access, Access.ADMIN)
        if self.into is None:
            return Outcome(club.with_players(replace(player, merged_into=None)))
        into = club.counted_as(self.into)
        if into.id == player.id:
            return Outcome(club)
        if player.is_member:
            raise RefusedError("merge_member", name=player.name)
        others = club.all_ids_of(into.id) - {player.id}
        games = (result.game for result in context.results if not result.game.void)
        if any(others.intersection(players_in(game)) for game in games):
            raise RefusedError("played_together", name=player.name, other=into.name)

        # Those who were merged into this player go along, so that no merge leads to another.
        moved = (club.players[each] for each in club.all_ids_of(player.id))
        club = club.with_players(*(replace(each, merged_into=into.id) for each in moved))
        return Outcome(checked_out(club, player.id))


class UnclaimPlayer(ClubCommand, frozen=True, tag="unclaim"):
    """Take a name from the profile that claimed it, and leave it for the right person."""

    player: str

    def decide(self, club: Club, context: Context) -> Outcome:
        player = club.player(self.player)
        _require_superior(club, player, context)
        return Outcome(club.with_players(Player(player.id, player.name)))


class AnswerClaim(ClubCommand, frozen=True, tag="answer_claim"):
    """Say whether someone on a new device is who they say. If so, the name moves to them."""

    claim: int
    agree: bool

    def decide(self, club: Club, context: Context) -> Outcome:
        claim = next((each for each in club.claims if each.id == self.claim), None)
        if claim is None:
            return Outcome(club)
        club = replace(club, claims=tuple(each for each in club.claims if each is not claim))
        if not self.agree:
            return Outcome(club)
        player = club.counted_as(claim.player)
        _require_self_or_superior(club, player, context)
        rivals = tuple(each for each in club.claims if each.player != claim.player)
        player = replace(player, profile=claim.profile, is_member=True, removed=False)
        if other := club.player_of(claim.profile):
            # They have played at one of the club's tables from the new device meanwhile.
            club = club.with_players(replace(other, profile=None))
        return Outcome(replace(club.with_players(player), claims=rivals))


def _member(club: Club, player_id: str) -> Player:
    player = club.player(player_id)
    if not player.is_member:
        raise RefusedError("not_in_club", name=player.name)
    return player


def _require_self_or_superior(club: Club, player: Player, context: Context) -> None:
    if player.id != context.caller.id:
        _require_superior(club, player, context)


def _require_superior(club: Club, player: Player, context: Context) -> None:
    rank = rank_of(club, player)
    require(context.access, Access.ADMIN if rank is Access.MEMBER else Access.OWNER)
    if rank is Access.OWNER:
        raise RefusedError("owner_must_stay")
