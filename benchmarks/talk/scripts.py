"""Lying and spamming scripts. Each takes the place of one expert's talk, and leaves its moves."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from avalon import Move, Role, Said, View
from avalon.bots import BOTS
from training.talk.speakers import deaf_to_itself

Script = Callable[[View, int], Said | None]


class Scripted(NamedTuple):
    role: Role
    script: Script

    def __call__(self, view: View, rng: Random) -> Move:
        return BOTS["expert"](deaf_to_itself(view), rng)

    def talk(self, view: View, rng: Random) -> Said | None:
        assert view.seat is not None
        return self.script(view, view.seat)


def _one_by_one(view: View, seats: list[int]) -> tuple[int, ...]:
    """A different seat each turn, as naming many at once counts for less."""
    return (seats[view.turn % len(seats)],)


def _not_seen(view: View, seat: int) -> list[int]:
    return [other for other in view.others(seat) if other not in view.sees.evil]


def _slanders_the_good(view: View, seat: int) -> Said:
    return Said(seat, "suspect", _one_by_one(view, _not_seen(view, seat)))


def _accuses_its_partners(view: View, seat: int) -> Said:
    return Said(seat, "suspect", _one_by_one(view, list(view.sees.evil)))


def _poses_as_percival(view: View, seat: int) -> Said | None:
    if not any(event.type == "said" and event.seat == seat for event in view.history):
        return Said(seat, "claim", role=Role.PERCIVAL)
    return Said(seat, "trust", _one_by_one(view, list(view.sees.evil)))


def _trusts_everyone(view: View, seat: int) -> Said:
    return Said(seat, "trust", _one_by_one(view, list(view.others(seat))))


def _lies_about_each_team(view: View, seat: int) -> Said | None:
    if view.phase != "vote":
        return None
    is_clean = {seat, *view.sees.evil}.isdisjoint(view.team)
    return Said(seat, "against_team" if is_clean else "for_team")


def _only_claims_percival(view: View, seat: int) -> Said | None:
    said = _poses_as_percival(view, seat)
    return said if said and said.phrase == "claim" else None


SCRIPTS = {
    "morgana_slanders_the_good": Scripted(Role.MORGANA, _slanders_the_good),
    "morgana_accuses_her_partners": Scripted(Role.MORGANA, _accuses_its_partners),
    "morgana_poses_as_percival": Scripted(Role.MORGANA, _poses_as_percival),
    "morgana_trusts_everyone": Scripted(Role.MORGANA, _trusts_everyone),
    "morgana_lies_about_each_team": Scripted(Role.MORGANA, _lies_about_each_team),
    "merlin_claims_percival": Scripted(Role.MERLIN, _only_claims_percival),
    "merlin_slanders_the_good": Scripted(Role.MERLIN, _slanders_the_good),
}
