"""PettingZoo's turn-taking interface to a game. Votes and quest cards are taken seat by seat."""

import operator
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from avalon.engine import GameEnded, Move, Setup, View
from avalon.engine.deal import check_deal, draw
from avalon.engine.game import Game
from avalon.lab.avalon_v0.encoding import OPTIONS, Actions, Bits, Observations, Parts
from avalon.lab.base_box import check_covered
from avalon.prose import describe, find_language

Observation = dict[str, Bits]

_RENDER_MODES = ["human", "ansi"]


class Environment(AECEnv[str, Any, Any]):
    metadata = {"name": "avalon_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, setup: Setup, render_mode: str | None, language: str) -> None:
        check_covered(setup, OPTIONS)
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"`render_mode` is one of {_RENDER_MODES}, not {render_mode!r}.")
        self.render_mode = render_mode
        self._language = find_language(language)
        self._setup = setup
        self._rng = Random()
        self._actions = Actions(setup.players)
        self._observations = Observations(setup.players)

        self.moves = self._actions.moves
        self.possible_agents = [f"player_{seat}" for seat in range(setup.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        # A space of its own for each agent, because each is seeded by itself.
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_bits(self._observations.size), action_mask=_bits(len(self.moves))
            )
            for agent in self._seats
        }
        self.state_space = _bits(setup.players * self._observations.size)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal at random, or from `options["deal"]`. A seed also fixes the deals that follow."""
        if seed is not None:
            self._rng = Random(operator.index(seed))
        deal = (options or {}).get("deal") or draw(self._setup, self._rng)
        check_deal(self._setup, deal)
        self.game = Game.from_deal(deal, self._setup.options)

        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: int | None) -> None:
        """An illegal action raises IllegalMoveError, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.game.play(self._seats[agent], self._actions.move(action))
        self._go_on()

    def _go_on(self) -> None:
        if waiting := self.game.waiting:
            self.agent_selection = self.possible_agents[waiting[0]]
        else:
            winners = self.game.view().latest(GameEnded).winners
            for agent in self.agents:
                self.rewards[agent] = 1.0 if self._seats[agent] in winners else -1.0
                self.terminations[agent] = True
            self._accumulate_rewards()
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        return {"observation": self._observations.of(view), "action_mask": self._actions.mask(view)}

    def state(self) -> Bits:
        """Every seat's observation, end to end: for a critic, never for a player."""
        return np.concatenate([self._observations.of(self.view(agent)) for agent in self._seats])

    def view(self, agent: str) -> View:
        return self.game.view(self._seats[agent])

    def action_of(self, move: Move) -> int:
        return self._actions.number(move, self.game.view())

    def parts(self, observation: Bits) -> Parts:
        return self._observations.parts(observation)

    def render(self) -> str | None:
        """The game as an onlooker sees it."""
        if self.render_mode is None:
            return None
        text = describe(self.game.view(), self._language, rules=False)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""


def _bits(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.int8)
