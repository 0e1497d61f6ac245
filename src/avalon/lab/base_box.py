"""What the batch simulator and the environment cover."""

from collections.abc import Collection

from avalon.engine import InvalidSetupError, Role, Setup
from avalon.engine.setup import options_on

# A role's number is its place here, not in the engine, so that no release moves a trained input.
ROLES = (
    Role.MERLIN,
    Role.PERCIVAL,
    Role.SERVANT,
    Role.ASSASSIN,
    Role.MORGANA,
    Role.MORDRED,
    Role.OBERON,
    Role.MINION,
)


def check_covered(setup: Setup, options: Collection[str] = ()) -> None:
    beyond = [role.value for role in setup.deck if role not in ROLES]
    beyond += [name for name in options_on(setup.options) if name not in options]
    if beyond:
        covered = " and ".join(options) or "no option"
        message = f"This covers the base characters with {covered}, but not: {', '.join(beyond)}."
        raise InvalidSetupError("not_covered", message)
