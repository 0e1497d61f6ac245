"""The networks that choose a `vote`, a `card` or a `team`. They work on PyTorch's tensors too."""

from typing import Any, NamedTuple

from avalon.bots.learned import sense
from avalon.bots.learned.outlook import Outlook
from avalon.inference.arrays import Floats, columns, every_team
from avalon.inference.layers import Weights, hidden, layer, relu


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


def yes_or_no(weights: Weights, name: str, inputs: Any) -> Any:
    """By choice: the log odds of approving, for `vote`, or of failing, for `card`."""
    return layer(weights, f"{name}.out", hidden(weights, name, inputs))[..., 0]


def team_odds(weights: Weights, seats: Any, teams: Any, members: Any) -> Any:
    """By choice and team. `members` is by team and seat."""
    summary = hidden(weights, "seats", seats)
    whole_table = summary.mean(1)
    brought = members @ layer(weights, "seats.brings", summary)
    # What a sum over seats cannot say, such as that evil wants one traitor aboard and not two.
    together = layer(weights, "teams.first", teams) + brought[..., 1:]
    together = relu(together + layer(weights, "teams.table", whole_table)[:, None])
    wanted = teams @ layer(weights, "teams.wanted", whole_table)[..., None]
    return brought[..., 0] + (wanted + layer(weights, "teams.out", together))[..., 0]
