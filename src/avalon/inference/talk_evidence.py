"""The set phrases as evidence. No logged game has talk, so we set these by hand."""

import numpy as np

from avalon.engine import Role, Said, View
from avalon.engine.talk import REPORTS
from avalon.inference.arrays import Floats, evil_sets_of
from avalon.inference.exact.constraints import switches

# The chance that a speaker calls a seat evil, by whether each of the two really is evil.
_REPORTS = np.array([[0.02, 0.98], [0.4, 0.15]])
# The same, for decks in which a check can mislead or go out of date.
_DOUBTFUL_REPORTS = np.array([[0.2, 0.8], [0.4, 0.2]])
_OPINIONS = np.array([[0.47, 0.55], [0.53, 0.45]])

# How much likelier a seat is to be Merlin for having claimed a role, or for being called Merlin.
_CLAIMS = {Role.MERLIN: 1.5, Role.PERCIVAL: 0.6}
_CALLED_MERLIN = 1.3


def talk_evidence(view: View, moment: int) -> tuple[Floats, Floats]:
    """Log odds to add, by evil set and by Merlin's seat. Repeating a thing adds nothing."""
    evil = evil_sets_of(view.players).astype(int)
    can_mislead = switches(view) or any(role.traits.shows for role in view.deck)
    stances: dict[tuple[int, int, bool], bool] = {}
    claims: dict[int, float] = {}
    called: dict[int, int] = {}
    for said in view.history[:moment]:
        if not isinstance(said, Said) or said.seat == view.seat:
            continue
        if said.phrase == "claim":
            claims[said.seat] = _CLAIMS.get(said.role or Role.SERVANT, 1)
        elif said.phrase == "merlin":
            called[said.seat] = said.seats[0]
        elif said.phrase in ("trust", "suspect", *REPORTS):
            for other in set(said.seats) - {said.seat}:
                is_report = said.phrase in REPORTS
                stances[said.seat, other, is_report] = said.phrase in ("suspect", "saw_evil")

    sets, merlin = np.zeros(len(evil)), np.zeros(view.players)
    reports = _DOUBTFUL_REPORTS if can_mislead else _REPORTS
    for (speaker, other, is_report), accuses in stances.items():
        chances = (reports if is_report else _OPINIONS)[evil[:, speaker], evil[:, other]]
        sets += np.log(chances if accuses else 1 - chances)
    merlin[list(claims)] += np.log(list(claims.values()))
    np.add.at(merlin, np.array(list(called.values()), int), np.log(_CALLED_MERLIN))
    return sets, merlin
