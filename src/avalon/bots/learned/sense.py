"""What no sensible player would do. Each function gives log odds to add to a network's."""

import numpy as np

from avalon.engine.table import MAX_REJECTIONS, QUESTS_TO_WIN
from avalon.inference.arrays import Bools, Floats, every_team
from avalon.inference.outlook import KINDS, Outlook
from avalon.inference.reader import NEVER

_ONE_SHORT = QUESTS_TO_WIN - 1


def on_votes(outlook: Outlook) -> Floats:
    ledger, game = outlook.ledger, outlook.seats.game
    doomed = _doomed(outlook, ledger.team[game][..., None])[:, 0]
    is_last = ledger.turn.rejections[game] == MAX_REJECTIONS - 1
    would_win = doomed & (ledger.turn.failures[game] == _ONE_SHORT)
    must = np.where(outlook.is_evil, would_win, is_last)
    must_not = doomed & _cannot_afford_a_fail(outlook) & ~is_last
    is_own = ledger.turn.leader[game] == outlook.seats.seat
    return _odds(must_not) - _odds(must | (is_own & ~must_not))


def on_cards(outlook: Outlook) -> Floats:
    ledger, game = outlook.ledger, outlook.seats.game
    possible = outlook.seats.prior > 0
    most_aboard = (ledger.aboard[game] * possible).max(axis=1)
    in_vain = most_aboard < outlook.fails_needed
    has_partner = (ledger.team[game] * outlook.seats.sees).any(axis=1)
    last_stand = (ledger.turn.successes[game] == _ONE_SHORT) & (
        has_partner == (outlook.fails_needed > 1)
    )
    must = ~in_vain & (last_stand | (ledger.turn.failures[game] == _ONE_SHORT))
    return _odds(in_vain | ~outlook.is_evil) - _odds(must & outlook.is_evil)


def on_teams(outlook: Outlook, size: int) -> Floats:
    ledger, game = outlook.ledger, outlook.seats.game
    doomed = _doomed(outlook, every_team(ledger.players, size).T)
    can_win = outlook.is_evil & (ledger.turn.failures[game] == _ONE_SHORT)
    silly = np.where(can_win[:, None], ~doomed, doomed & _cannot_afford_a_fail(outlook)[:, None])
    # Oberon may know of no team that is sure to fail.
    return _odds(silly & ~silly.all(axis=1, keepdims=True))


def _doomed(outlook: Outlook, members: Floats) -> Bools:
    """By team: whether the seat is certain that enough evil is aboard to fail it."""
    aboard = outlook.ledger.evil_sets @ members
    is_safe = aboard < outlook.fails_needed[:, None, None]
    doomed: Bools = (outlook.seats.prior[:, None] @ is_safe.astype(np.float32))[:, 0] == 0
    return doomed


def _cannot_afford_a_fail(outlook: Outlook) -> Bools:
    """Only Merlin has a reason to back a doomed team, and only while a quest can be spared."""
    has_spare = outlook.ledger.turn.failures[outlook.seats.game] < _ONE_SHORT
    hides = (outlook.seats.kind == KINDS.index("merlin")) & has_spare
    cannot: Bools = ~outlook.is_evil & ~hides
    return cannot


def _odds(is_barred: Bools) -> Floats:
    odds: Floats = is_barred.astype(np.float32) * NEVER
    return odds
