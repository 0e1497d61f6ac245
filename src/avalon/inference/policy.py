"""The networks that choose a `vote`, a `card` or a `team`. They work on PyTorch's tensors too."""

from typing import Any

from avalon.inference.layers import Weights, hidden, layer, relu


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
