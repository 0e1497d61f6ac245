"""Undoing an import. Making one takes a file, so it has a route rather than a command."""

from msgspec.structs import replace

from avalon.clubs.club import Club
from avalon.clubs.commands.base import ClubCommand, Context, Outcome, Reads
from avalon.clubs.results import players_in


class UndoImport(ClubCommand, frozen=True, tag="undo_import"):
    """Delete an import's games, and the names that it brought unless they are now in use."""

    batch: str

    def reads(self, club: Club, context: Context) -> Reads:
        return Reads(everything=any(each.id == self.batch for each in club.imports))

    def decide(self, club: Club, context: Context) -> Outcome:
        others = tuple(each for each in club.imports if each.id != self.batch)
        if others == club.imports:
            return Outcome(club)
        kept = [result for result in context.results if result.imported_by != self.batch]
        games = [result.game for result in kept]
        games += [correction.before for result in kept for correction in result.corrections]
        in_use = {player for game in games for player in players_in(game)}
        in_use |= {claim.player for claim in club.claims}
        in_use |= {*(club.night.present if club.night else ())}
        in_use |= {result.by for result in kept if result.by}
        in_use |= {
            player.id
            for player in club.players.values()
            if player.imported_by != self.batch or player.profile
        }
        in_use |= {club.counted_as(player).id for player in in_use & club.players.keys()}
        players = {key: player for key, player in club.players.items() if key in in_use}
        club = replace(club, players=players, imports=others, result_count=len(kept))
        return Outcome(club, undone_import=self.batch)
