"""Joining a club, and what a change to a profile does there."""

from msgspec.structs import replace

from avalon.clubs.club import Claim, Club, Player
from avalon.clubs.commands.night import checked_out
from avalon.rooms.refusal import RefusedError
from avalon.rooms.text import clean_name

MAX_CLUBS_PER_PROFILE = 50
MAX_CLAIMS = 200


def joined(club: Club, profile: str, name: str, claimed: str | None) -> Club:
    """Join under a new name, or as the player `claimed`.

    A name with no profile is theirs at once: it carries no power, and an admin can take it back.
    One that has a profile waits for an admin's word.
    """
    own = club.player_of(profile)
    if own and own.removed:
        raise RefusedError("removed_from_club")
    if own and own.is_member:
        return club
    club = _without_claim(club, profile)
    if own and claimed in (None, own.id):
        return _admitted(club, club.counted_as(own.id), profile)
    if claimed is None:
        return _admitted(club, club.new_player(clean_name(name)), profile)

    player = club.counted_as(claimed)
    if player.is_unclaimed:
        return _admitted(club, player, profile)
    return _with_claim(club, player, profile)


def _admitted(club: Club, player: Player, profile: str) -> Club:
    if player.profile not in (None, profile) or player.removed:
        return _with_claim(club, player, profile)
    if former := club.player_of(profile):
        club = club.with_players(replace(former, profile=None))
    return club.with_players(replace(player, profile=profile, is_member=True))


def _with_claim(club: Club, player: Player, profile: str) -> Club:
    # The oldest gives way, so that junk cannot keep a real claim out.
    claim = Claim(club.last_claim + 1, profile, player.id)
    return replace(club, claims=(*club.claims, claim)[-MAX_CLAIMS:], last_claim=claim.id)


def _without_claim(club: Club, profile: str) -> Club:
    return replace(club, claims=tuple(each for each in club.claims if each.profile != profile))


def handed_back(club: Club, profile: str) -> Club:
    """Whoever runs the server has given this profile the owner's place, with its record."""
    club = _without_claim(replace(club, deleted_at=None), profile)
    own = club.player_of(profile)
    if own and own.is_member:
        return replace(club, owner=own.id)
    if own:
        club = club.with_players(replace(own, profile=None))
    owner = replace(club.player(club.owner), profile=profile, is_member=True, removed=False)
    return club.with_players(owner)


def with_profile_renamed(club: Club, profile: str, name: str) -> Club:
    """The club keeps the old name if the new one is taken there."""
    player = club.player_of(profile)
    if player is None or player.removed or club.namesake(name, but=player.id):
        return club
    return club.with_players(replace(player, name=name))


def with_profile_forgotten(club: Club, profile: str, now: int) -> Club:
    """Their games stay under a number. A club that is left with no member is deleted."""
    club = _without_claim(club, profile)
    player = club.player_of(profile)
    if player is None:
        return club
    nameless = (
        Player(each, f"#{each}", removed=True, merged_into=club.players[each].merged_into)
        for each in club.all_ids_of(player.id)
    )
    club = checked_out(club, player.id).with_players(*nameless)
    if player.id != club.owner:
        return club
    members = [each for each in club.players.values() if each.is_member]
    if not members:
        return replace(club, deleted_at=club.deleted_at or now)
    return replace(club, owner=max(members, key=lambda each: each.is_admin).id)
