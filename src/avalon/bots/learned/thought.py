"""A policy's odds for one kind of choice, with sense applied."""

from typing import NamedTuple

from avalon.bots.learned import sense
from avalon.inference.arrays import Floats, columns, every_team
from avalon.inference.layers import Weights
from avalon.inference.outlook import Outlook
from avalon.inference.policy import team_odds, yes_or_no


class Thought(NamedTuple):
    inputs: tuple[Floats, ...]
    # By choice and option: what sense adds to the log odds, and the log odds with that added. The
    # options are every team of the size; or to reject and to approve; or success and fail.
    sense: Floats
    odds: Floats


def think(weights: Weights, outlook: Outlook, name: str, size: int = 0) -> Thought:
    if name == "team":
        inputs = outlook.of_seats(), outlook.of_teams(size)
        odds = team_odds(weights, *inputs, every_team(outlook.ledger.players, size))
        barred = sense.on_teams(outlook, size)
        return Thought(inputs, barred, odds + barred)
    row = outlook.of_team() if name == "vote" else outlook.of_cards()
    barred = columns(0, sense.on_votes(outlook) if name == "vote" else sense.on_cards(outlook))
    return Thought((row,), barred, columns(0, yes_or_no(weights, name, row)) + barred)
