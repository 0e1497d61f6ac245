"""A PettingZoo environment over the real engine. No release may change what its spaces mean."""

from collections.abc import Iterable
from typing import Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    error.add_note('The environment is an extra. In a checkout: pip install ".[pettingzoo]"')
    raise

from avalon.engine import Options, Setup
from avalon.engine.setup import DEFAULT_ROLES
from avalon.lab.avalon_v0.environment import Environment

__all__ = ["env"]


def env(
    players: int = 5,
    *,
    roles: Iterable[str] = DEFAULT_ROLES,
    options: Options | None = None,
    render_mode: str | None = None,
    language: str = "en",
) -> AECEnv[str, Any, Any]:
    """A table for the base box, with the Lady of the Lake and targeting if `options` say so."""
    setup = Setup.for_table(players, roles, options)
    return OrderEnforcingWrapper(Environment(setup, render_mode, language))
