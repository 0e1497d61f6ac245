from random import Random

from avalon.engine import Move, View


def random(view: View, chance: Random) -> Move:
    """Any legal move, each as likely as the next."""
    if view.prompt is None:
        raise ValueError("This seat has no move to make.")
    return chance.choice(view.prompt.moves())
