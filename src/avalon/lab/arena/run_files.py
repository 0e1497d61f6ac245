"""The files of a run, and going on from them after a stop.

A game is written to the records as soon as it ends. Until the whole run has ended, a checkpoint
beside the records holds the run's settings and every reply that has been paid for. To resume, the
recorded games are read back, and the others are played from their start. Each asks the same
questions as before, and so gets its answers from the checkpoint until it is back where it stopped.
"""

import os
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from avalon.engine import AvalonError, GameEnded
from avalon.lab.arena.line_file import LineFile
from avalon.lab.arena.measures import Measures
from avalon.lab.arena.plan import Finished, Plan, invalid_argument
from avalon.lab.arena.reply_store import ReplyStore, digest
from avalon.records import RecordError, read_game

FilePath = str | PathLike[str]


class _Stamp(msgspec.Struct):
    """A record's `arena` key. Games that are played many at once need it: they end in any order."""

    # From 1, as a record's place in its file is counted.
    game: int
    seed: int
    settings: str
    measures: Measures


class RunFiles:
    def __init__(
        self, records: FilePath | None, transcripts: FilePath | None, resume: bool
    ) -> None:
        """Nothing that the files hold is changed until `start`."""
        if resume and records is None:
            raise invalid_argument("`resume` goes on with the run in `records`. Name that file.")
        self._records = None if records is None else LineFile(records)
        self._transcripts = None if transcripts is None else LineFile(transcripts)
        self._files = [file for file in (self._records, self._transcripts) if file]
        self._resume = resume
        self._settings: dict[str, Any] = {}
        self._is_in_order = True
        self.checkpoint: ReplyStore | None = None

        if len({file.path.resolve() for file in self._files}) < len(self._files):
            raise invalid_argument("`records` and `transcripts` must be different files.")
        for file in self._files:
            if file.has_lines() and not resume:
                message = f"{file.path} exists already. Name a new file, or go on with --resume."
                raise AvalonError("unwritable", message)
        if self._records:
            self._open_checkpoint(self._records.path)

    def earlier_seed(self) -> int | None:
        """Of the run that is being resumed, if there is one."""
        if not (self._resume and self._records):
            return None
        settings = self.checkpoint and self.checkpoint.settings()
        first = next(self._records.read(), None)
        if settings:
            return int(settings["seed"])
        if first and (stamp := self._stamp(first)):
            return stamp.seed
        if first:
            raise self._refusal("It does not say its seed. Give the one that it was played with")
        return None

    def start(self, plan: Plan, settings: dict[str, Any]) -> dict[int, Finished]:
        """Return the games that are finished already, by number, and get ready for the rest."""
        self._settings = msgspec.json.decode(msgspec.json.encode(settings))
        earlier = self._resume and self.checkpoint and self.checkpoint.settings()
        for name, value in (earlier or {}).items():
            if self._settings.get(name) != value:
                raise self._refusal(f"It was played with `{name}` as {value!r}")

        done = {game.number: game for game in self._read_back(plan)}
        if plan.is_plain:
            # These are played a whole deal at a time.
            whole = len(done) - len(done) % plan.games_a_deal
            done = {number: game for number, game in done.items() if number < whole}
        self._is_in_order = plan.is_plain
        if self._transcripts:
            self._transcripts.start(self._transcript_of(done))
        if self._records:
            self._records.start(self._records_of(done))
        if self.checkpoint:
            self.checkpoint.set_settings(self._settings)
        return done

    def add_games(self, games: Iterable[Finished]) -> None:
        if self._records:
            self._records.write(map(self._stamped, games))

    def add_unfinished(self, record: dict[str, Any] | None) -> None:
        if self._records and record:
            self._records.write([record])

    def add_call(self, line: dict[str, Any]) -> None:
        if self._transcripts:
            self._transcripts.write([line])

    def close(self, *, is_complete: bool) -> None:
        try:
            for file in self._files:
                file.close()
            records = self._records
            if is_complete and records and records.has_lines() and not self._is_in_order:
                records.start(sorted(records.read(), key=lambda record: record["arena"]["game"]))
                records.close()
        finally:
            self._close_checkpoint(is_complete)

    def _open_checkpoint(self, records: Path) -> None:
        # A pipe or a device cannot be resumed from. A missing folder is reported by `start`.
        records = records.resolve()
        if (records.exists() and not records.is_file()) or not os.access(records.parent, os.W_OK):
            return
        self.checkpoint = ReplyStore(records.with_name(f"{records.name}.resume"), exclusive=True)
        if self.checkpoint.has_replies() and not self._resume:
            self.checkpoint.close()
            message = (
                f"{self.checkpoint.path} holds the replies of a run that was stopped. "
                "Go on with --resume, or delete it."
            )
            raise AvalonError("unwritable", message)

    def _close_checkpoint(self, is_complete: bool) -> None:
        if self.checkpoint and self._records:
            has_games = self._records.has_lines() and self.checkpoint.settings() is not None
            is_needed = not is_complete and (has_games or self.checkpoint.has_replies())
            self.checkpoint.close()
            if not is_needed:
                self.checkpoint.path.unlink()

    def _numbered(self) -> Iterator[tuple[int, dict[str, Any]]]:
        for place, record in enumerate(self._records.read() if self._records else ()):
            stamp = self._stamp(record)
            yield (stamp.game - 1 if stamp else place), record

    def _read_back(self, plan: Plan) -> Iterator[Finished]:
        bots = set(self._settings["bots"])
        for number, fields in self._numbered():
            try:
                record = read_game(fields)
            except RecordError as error:
                raise self._refusal(f"Game {number + 1} is damaged: {error}") from None
            game, stamp = record.game, self._stamp(fields)
            if game.outcome is None:
                # A bot's fault ended it, and it is played again. Anyone else's must not be lost.
                if not {name.partition(" ")[2] for name in record.players} <= bots:
                    raise self._refusal("It holds a game of other players")
                continue
            seating = plan.seating(number)
            made_with = (
                stamp and stamp.settings,
                game.deal,
                list(record.players),
                game.view().options,
            )
            settings = None if plan.is_plain else digest(self._settings)
            if made_with != (settings, seating.deal, seating.names(), plan.setup.options):
                raise self._refusal(f"Game {number + 1} was played with another seed or settings")
            if seating.deal_number >= plan.deals:
                raise self._refusal(f"It has more than the {plan.games} games asked for")
            measures = stamp.measures if stamp else None
            kept = fields if number < plan.records_kept else None
            yield Finished(number, game.view().latest(GameEnded), kept, measures)

    def _records_of(self, done: dict[int, Finished]) -> Iterator[dict[str, Any]]:
        for number, record in self._numbered():
            # A game that a fault ended has no stamp, and its place may be another game's number.
            if number in done and ("arena" in record or self._is_in_order):
                yield record

    def _transcript_of(self, done: dict[int, Finished]) -> Iterator[dict[str, Any]]:
        """The other games' calls are written again as those games are played again."""
        assert self._transcripts
        for line in self._transcripts.read():
            if not isinstance(line.get("game"), int) or "reply" not in line:
                message = f"{self._transcripts.path} is not the transcript of a run."
                raise AvalonError("cannot_resume", message)
            if line["game"] - 1 in done:
                yield line

    def _stamped(self, game: Finished) -> dict[str, Any] | None:
        if game.record is None or game.measures is None:
            return game.record
        seed, settings = self._settings["seed"], digest(self._settings)
        return game.record | {"arena": _Stamp(game.number + 1, seed, settings, game.measures)}

    def _stamp(self, record: dict[str, Any]) -> _Stamp | None:
        try:
            stamp: _Stamp | None = msgspec.convert(
                record.get("arena"), _Stamp | None, str_keys=True
            )
        except msgspec.ValidationError as error:
            raise self._refusal(f"A game's `arena` is malformed: {error}") from None
        return stamp

    def _refusal(self, cause: str) -> AvalonError:
        assert self._records
        message = f"The run in {self._records.path} cannot be resumed. {cause.rstrip('.')}."
        return AvalonError("cannot_resume", message)
