import re
from collections import defaultdict, deque
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from pettingzoo import test as pettingzoo_tests

from avalon import (
    Assassinate,
    Deal,
    Examine,
    IllegalMoveError,
    InvalidMoveError,
    InvalidSetupError,
    Options,
    Propose,
    Quest,
    Vote,
)
from avalon.bots import BOTS
from avalon.engine.setup import OPTION_NAMES
from avalon.lab import avalon_v0
from avalon.prose import describe
from tests.games import ROOT
from tests.tables import FIVE, TEN, random_move, random_setup
from tests.twins import VIEWERS, twins

TABLES = [{}, {"players": 10, "roles": TEN.split(), "options": Options(lady=True, targeting=True)}]


def dealt(deal, options=None, **more):
    env = avalon_v0.env(len(deal.roles), roles=deal.roles, options=options, **more)
    env.reset(options={"deal": deal})
    return env


def play(env, *moves):
    for move in moves:
        env.step(env.action_of(move))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("table", TABLES, ids=["plain", "full"])
def test_it_passes_pettingzoos_own_tests(table):
    pettingzoo_tests.api_test(avalon_v0.env(**table))
    pettingzoo_tests.seed_test(lambda: avalon_v0.env(**table))
    pettingzoo_tests.render_test(lambda **mode: avalon_v0.env(**table, **mode))


def test_masks_and_rewards_are_the_engines_and_no_two_views_look_alike():
    rng = Random(1)
    for _ in range(30):
        setup = random_setup(rng)
        env = avalon_v0.env(setup.players, roles=setup.deck, options=setup.options)
        env.reset(seed=rng.getrandbits(32))
        views, rewards = {}, {}
        for agent in env.agent_iter():
            seen, reward, terminated, _, _ = env.last()
            view = env.view(agent)
            assert views.setdefault(seen["observation"].tobytes(), view) == view
            legal = {env.moves[action] for action in np.flatnonzero(seen["action_mask"])}
            assert legal == set(view.prompt.moves() if view.prompt else ())
            rewards[agent] = rewards.get(agent, 0) + reward
            env.step(None if terminated else env.action_of(random_move(view, rng)))
        winner = env.game.outcome.winner
        assert [rewards[agent] for agent in env.possible_agents] == [
            1 if role.side == winner else -1 for role in env.game.roles
        ]


def trace(script, viewer):
    """All that the environment gives one agent, or shows an onlooker, as a script is played."""
    env = dealt(script.deal, script.options, render_mode="ansi")
    moves = defaultdict(deque)
    for seat, move in script.moves:
        moves[f"player_{seat}"].append(move)
    while True:
        yield env.agent_selection, env.render(), dict(env.rewards), repr(env.infos)
        if viewer is not None:
            yield [array.tobytes() for array in env.observe(f"player_{viewer}").values()]
            yield describe(env.view(f"player_{viewer}"), rules=False)
        if not moves[env.agent_selection]:
            return
        play(env, moves[env.agent_selection].popleft())


@pytest.mark.parametrize("seed", range(3 * len(VIEWERS)))
def test_twin_games_look_the_same(seed):
    one, other, viewer = twins(seed)
    assert list(trace(one, viewer)) == list(trace(other, viewer))


def test_twin_games_would_show_a_leak(monkeypatch):
    def observe(env, agent):
        return {"observation": env.state()}

    monkeypatch.setattr(avalon_v0.Environment, "observe", observe)
    one, other, viewer = twins(VIEWERS.index("servant"))
    assert one.deal.roles != other.deal.roles
    assert list(trace(one, viewer)) != list(trace(other, viewer))


def test_an_observations_parts_mean_what_the_docs_say():
    env = dealt(Deal(FIVE.split()), Options(lady=True, targeting=True))
    yes, no = Vote(True), Vote(False)
    play(env, Propose([0, 1], 1), yes, no, no, no, yes)
    play(env, Propose([1, 3, 4], 2), *[yes] * 5, Quest(True), Quest(False), Quest(False))
    play(env, Propose([0, 1], 1), *[yes] * 5, Quest(True), Quest(True), Examine(3))
    play(env, Propose([2, 4], 3), yes, yes, yes, no)

    def ones(agent):
        parts = env.parts(env.observe(agent)["observation"])
        return {name: np.argwhere(part).tolist() for name, part in parts.items()}

    own = {"seat": [[4]], "role": [[7]], "sees_evil": [[3]], "examined": [[3, 0]], "answer": []}
    assert ones("player_4").items() >= own.items()
    assert ones("player_3") == {
        "seat": [[3]],
        "role": [[3]],
        "sees_evil": [[4]],
        "sees_merlin": [],
        "dagger": [[0]],
        "answer": [[0]],
        "cards": [[1, 0]],
        "examined": [],
        "deck": [[0], [2], [3], [7]],
        "options": [[0], [1]],
        "phase": [[1]],
        "leader": [[3]],
        "rejections": [[0]],
        "open_quests": [[2], [3]],
        "quest": [[2]],
        "team": [[2], [4]],
        "lady": [[3]],
        "results": [[0, 1], [1, 0]],
        "fails": [[0, 0], [1, 2]],
        "lady_used": [[4, 3]],
        "dagger_shown": [],
        "past_leaders": [[0, 0, 0], [0, 1, 1], [1, 0, 2], [2, 0, 3]],
        "past_quests": [[0, 0, 0], [0, 1, 1], [1, 0, 0], [2, 0, 2]],
        "past_teams": [
            *([0, 0, 0], [0, 0, 1], [0, 1, 1], [0, 1, 3], [0, 1, 4]),
            *([1, 0, 0], [1, 0, 1], [2, 0, 2], [2, 0, 4]),
        ],
        "past_approvals": [
            *([0, 0, 0], [0, 0, 4]),
            *([0, 1, seat] for seat in range(5)),
            *([1, 0, seat] for seat in range(5)),
        ],
        "past_verdicts": [[0, 0, 0], [0, 1, 1], [1, 0, 1]],
    }
    page = (ROOT / "docs/lab.md").read_text(encoding="utf-8").partition("### Observations")[2]
    first_cells = " ".join(re.findall(r"^\| ([^|]+) \|", page.partition("\n## ")[0], re.MULTILINE))
    assert re.findall(r"`(\w+)`", first_cells) == list(ones("player_3"))


@pytest.mark.parametrize(("players", "actions", "bits"), [(5, 64, 708), (10, 1068, 1203)])
def test_the_spaces_never_change(players, actions, bits):
    env = avalon_v0.env(players)
    assert env.action_space("player_0").n == actions
    assert env.observation_space("player_0")["observation"].shape == (bits,)
    assert env.moves[:5] == (Vote(False), Vote(True), Quest(False), Quest(True), Examine(0))
    assert env.moves[4 + players] == Assassinate(0)


def test_a_seed_fixes_the_deals_that_follow_and_bots_can_play():
    def endings(seed):
        env, rng = avalon_v0.env(), Random(1)
        for given in (seed, None, None):
            env.reset(seed=given)
            while not env.terminations[env.agent_selection]:
                play(env, BOTS["logic"](env.view(env.agent_selection), rng))
            assert env.state_space.contains(env.state())
            yield env.game.view().history[-1]

    assert list(endings(3)) == list(endings(np.int64(3))) != list(endings(4))
    assert len(set(endings(3))) == 3


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (1, IllegalMoveError),
        (-1, InvalidMoveError),
        (64, InvalidMoveError),
        (None, InvalidMoveError),
    ],
)
def test_a_wrong_action_is_refused_and_changes_nothing(action, error):
    env = dealt(Deal(FIVE.split()))
    with pytest.raises(error):
        env.step(action)
    assert (env.game.played, env.agent_selection) == ((), "player_0")


@pytest.mark.parametrize("name", sorted(set(OPTION_NAMES) - {"lady", "targeting"}))
def test_an_option_beyond_the_base_box_is_refused_by_name(name):
    with pytest.raises(InvalidSetupError, match=f"but not: {name}"):
        avalon_v0.env(options=replace(Options(), **{name: 2 if name == "lancelot" else True}))


def test_so_is_a_role_and_a_deal_of_other_cards():
    with pytest.raises(InvalidSetupError, match="but not: lunatic"):
        avalon_v0.env(roles=["merlin", "lunatic"])
    with pytest.raises(InvalidSetupError, match="not the cards of the deck"):
        avalon_v0.env().reset(options={"deal": Deal(TEN.split())})
