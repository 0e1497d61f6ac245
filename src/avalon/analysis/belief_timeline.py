"""One viewer's beliefs through a game, as whole percentages."""

from typing import TYPE_CHECKING

from msgspec import Struct

from avalon.engine import View
from avalon.engine.talk import Talk
from avalon.engine.view import Sees

if TYPE_CHECKING:
    from avalon.inference.learned.belief_model import BeliefModel

# By seat. Only a certainty is shown as 0 or 100.
Percents = tuple[int, ...]

# Weighing a line reads all the talk before it, so a game with thousands would take minutes.
MOST_LINES_WEIGHED_SINGLY = 300


class BeliefTimeline(Struct, frozen=True):
    """Who one viewer could think evil or Merlin, after each number of events."""

    sees: Sees
    evil: tuple[Percents, ...]
    merlin: tuple[Percents, ...]


def belief_timeline(
    view: View, moments: list[int] | None = None, model: "BeliefModel | None" = None
) -> BeliefTimeline:
    # NumPy is loaded only once it is needed, so that a server starts without it.
    from avalon.inference.belief import beliefs
    from avalon.inference.learned.belief_model import HUMAN_MODEL

    timeline = beliefs(view, _moments(view) if moments is None else moments, model or HUMAN_MODEL)
    evil = tuple(percents(belief.evil) for belief in timeline)
    return BeliefTimeline(view.sees, evil, tuple(percents(belief.merlin) for belief in timeline))


def _moments(view: View) -> list[int]:
    """Every moment, except that late lines are weighed together, at the game's next event."""
    moments, lines = [0], 0
    for moment, event in enumerate(view.history, start=1):
        lines += isinstance(event, Talk)
        is_put_off = isinstance(event, Talk) and lines > MOST_LINES_WEIGHED_SINGLY
        moments.append(moments[-1] if is_put_off else moment)
    return moments


class Coaching(Struct, frozen=True):
    """What one viewer can believe now."""

    evil: Percents
    merlin: Percents


def coaching(view: View) -> Coaching:
    timeline = belief_timeline(view, [len(view.history)])
    return Coaching(timeline.evil[0], timeline.merlin[0])


def percents(chances: tuple[float, ...]) -> Percents:
    return tuple(
        int(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
        for chance in chances
    )
