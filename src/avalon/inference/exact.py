"""Which deals the rules still allow. Nothing learned has a say here.

A moment is a number of events: moment 0 is the night, and the last is the view as it stands.
"""

from collections.abc import Iterator

import numpy as np

from avalon.engine import CardPlayed, DaggerShown, LadyUsed, LoyaltySeen, QuestEnded, Side, View
from avalon.inference.arrays import Bools, Ints
from avalon.inference.deals import ROLES, Deals


def fitting_the_night(deals: Deals, view: View) -> Ints:
    """The indexes of the deals that would have shown this seat what it saw."""
    if view.seat is None or view.role is None:
        return np.arange(len(deals.roles))
    shown = np.isin(np.arange(view.players), view.sees.evil + view.sees.merlin)
    sees_the_same = (deals.sees == shown).all(axis=1)
    has_the_role = deals.roles[:, view.seat] == ROLES.index(view.role)
    return np.nonzero(has_the_role & sees_the_same[deals.viewpoint[:, view.seat]])[0]


def allowed_sets(deals: Deals, view: View) -> Bools:
    """By evil set and moment. All that is learned after the night is about sides, not roles."""
    allowed = np.ones((len(deals.evil_sets), len(view.history) + 1), bool)
    for moment, fits in _tests(deals.evil_sets, view):
        allowed[~fits, moment:] = False
    return allowed


def _tests(evil: Bools, view: View) -> Iterator[tuple[int, Bools]]:
    seen = {each.target: each.side for each in view.secrets if isinstance(each, LoyaltySeen)}
    cards = {each.quest: each.success for each in view.secrets if isinstance(each, CardPlayed)}
    for moment, event in enumerate(view.history, start=1):
        if isinstance(event, QuestEnded):
            # One's own success cannot be among the fails.
            succeeded = view.seat if cards.get(event.quest) else None
            suspects = [seat for seat in event.team if seat != succeeded]
            yield moment, evil[:, suspects].sum(axis=1) >= event.fails
        elif isinstance(event, LadyUsed) and event.seat == view.seat:
            yield moment, evil[:, event.target] == (seen[event.target] is Side.EVIL)
        elif isinstance(event, DaggerShown):
            # No more than this is certain, because a record may give the dagger to any evil seat.
            yield moment, evil[:, event.seat]
