"""What a round of practice comes to: choices with their worth, and positions with theirs."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from avalon.inference.arrays import Floats
from avalon.inference.layers import Weights
from avalon.inference.reader import NEVER
from training.bots.critic import good_wins
from training.bots.practice import Minds, Practice
from training.bots.tables import COMPANIES, Company, Player, draw_tables
from training.transcripts import Transcripts

# How far a choice answers for what came later, rather than for the critic's next opinion.
_REACH = 0.8
_GOOD_STOPS_LEARNING = (0.33, 0.45)


class Experience(NamedTuple):
    # By name and shape of choice: its inputs, then sense, log odds, option taken and advantage.
    choices: dict[tuple[str, tuple[int, ...]], list[np.ndarray]]
    positions: Floats
    values: Floats
    games: list[Transcripts]
    # By players and company: the sum of wins, and the games. Among experts alone, good's wins.
    wins: dict[tuple[int, str], np.ndarray]


def practise(
    minds: Minds, critic: Weights, games: dict[int, int], among: Company, seed: list[int]
) -> Experience:
    """`games` is how many to play, by number of players."""
    chance = np.random.default_rng(seed)
    alike, judged, transcripts, wins = defaultdict(list), [], [], {}
    for players, count in games.items():
        practice = Practice(draw_tables(count, players, among, chance), minds, chance)
        practice.play()
        advantages, values = _judge(practice, critic)
        for_good = _goods_share(practice)
        for choices, sense, odds, game, moment, is_evil in practice.decisions:
            advantage = advantages[moment][game] * np.where(is_evil, -1, for_good[game])
            is_free = (sense > sense.max(axis=1, keepdims=True) + NEVER / 2).sum(axis=1) > 1
            row = (*choices.inputs, sense, odds, choices.chosen, advantage)
            alike[choices.name, choices.shape].append([column[is_free] for column in row])
        judged += [(inputs, values[moment][game]) for moment, game, inputs in practice.positions]
        transcripts.append(practice.transcripts)
        wins |= _wins(practice)
    choices = {
        key: list(map(np.concatenate, zip(*rows, strict=True))) for key, rows in alike.items()
    }
    return Experience(choices, *map(np.concatenate, zip(*judged, strict=True)), transcripts, wins)


def _goods_share(practice: Practice) -> Floats:
    """By game: how much good learns from it.

    Good experts among themselves soon invent signals that no stranger could follow. So at their
    own tables they learn only while they are the losing side.
    """
    among_experts = practice.tables.company == Player.EXPERT
    rate = practice.good_won[among_experts].mean()
    share = np.interp(rate, _GOOD_STOPS_LEARNING, (1, 0))
    return np.where(among_experts, share, 1).astype(np.float32)


def _judge(practice: Practice, critic: Weights) -> tuple[dict[int, Floats], dict[int, Floats]]:
    """By moment and game: what good gained by it, and good's chance as it seems in hindsight."""
    advantages, values = {}, {}
    hindsight = practice.good_won.astype(np.float32)
    for moment, games, inputs in reversed(practice.positions):
        judged = hindsight.copy()
        judged[games] = (1 + np.tanh(good_wins(critic, inputs) / 2)) / 2
        advantages[moment], values[moment] = hindsight - judged, hindsight
        hindsight = judged + _REACH * (hindsight - judged)
    return advantages, values


def _wins(practice: Practice) -> dict[tuple[int, str], np.ndarray]:
    tables, good_won = practice.tables, practice.good_won
    won = np.where(practice.batch.evil, 1 - good_won[:, None], good_won[:, None])
    experts = tables.players == Player.EXPERT
    by_game = np.where(experts.all(axis=1), good_won, (won * experts).sum(axis=1) / experts.sum(1))
    return {
        (won.shape[1], company): np.array([by_game[played].sum(), played.sum()])
        for index, company in enumerate(COMPANIES)
        for played in [tables.company == index]
    }
