"""How well the inference reads finished games that it was not trained on, and how fast."""

import argparse
import json
import time
from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np

from avalon import Game, Role, Side
from avalon.analysis.review import review
from avalon.engine import DaggerShown, TeamProposed
from avalon.engine.roles import BASE_ROLES
from avalon.inference.belief import beliefs
from avalon.inference.judging import OF_PEOPLE, Judge
from avalon.records import Record, read_games

_BINS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0001)


def accuracy(games: Iterable[Game], judge: Judge = OF_PEOPLE) -> dict[str, Any]:
    merlin: list[tuple[np.ndarray, np.ndarray]] = []
    evil: list[tuple[np.ndarray, np.ndarray]] = []
    for game in games:
        history = game.view().history
        last = max(index for index, event in enumerate(history) if isinstance(event, TeamProposed))
        [belief] = beliefs(game.view(), [last], judge)
        evil.append((np.array(belief.evil), np.array([r.side is Side.EVIL for r in game.roles])))
        for moment, event in enumerate(history, start=1):
            if isinstance(event, DaggerShown):
                [belief] = beliefs(game.view(event.seat), [moment], judge)
                merlin.append((np.array(belief.merlin), np.array(game.roles) == Role.MERLIN))

    def likeliest_are_right(chances: np.ndarray, truth: np.ndarray) -> bool:
        return bool(truth[np.argsort(-chances, kind="stable")[: truth.sum()]].all())

    losses = [-np.log(np.where(truth, chances, 1 - chances)) for chances, truth in evil]
    return {
        "games": len(evil),
        "assassinations": len(merlin),
        "merlin_found": round(float(np.mean([likeliest_are_right(*each) for each in merlin])), 4),
        "evil_exact": round(float(np.mean([likeliest_are_right(*each) for each in evil])), 4),
        "evil_log_loss": round(float(np.concatenate(losses).mean()), 4),
        "evil_calibration": _calibration(evil),
        "merlin_calibration": _calibration(merlin),
    }


def _calibration(guesses: list[tuple[np.ndarray, np.ndarray]]) -> list[dict[str, float]]:
    """Among the seats that were not certain: the chance given, and how often it came true."""
    chances, truth = (np.concatenate(column) for column in zip(*guesses, strict=True))
    bins = np.where((chances > 0) & (chances < 1), np.digitize(chances, _BINS), 0)
    return [
        {
            "said": round(float(chances[bins == index].mean()), 3),
            "true": round(float(truth[bins == index].mean()), 3),
            "seats": int((bins == index).sum()),
        }
        for index in np.unique(bins[bins > 0])
    ]


def longest_game_seconds() -> float:
    """The review of the largest deck's longest game: every moment, from all eleven views."""
    specials = [role for role in BASE_ROLES if role not in (Role.SERVANT, Role.MINION)]
    game, chance = Game(10, roles=specials, seed=1), Random(1)
    while game.waiting:
        view = game.view(game.waiting[0])
        assert view.prompt and view.seat is not None
        moves = view.prompt.moves()
        if view.phase == "vote":
            move = moves[view.rejections < 4]
        elif view.phase == "quest":
            move = moves[-(view.quests.count("fail") < 2)]
        else:
            move = chance.choice(moves)
        game.play(view.seat, move)
    began = time.perf_counter()
    review(Record([""] * 10, game))
    return time.perf_counter() - began


def _is_wanted(record: Record, options: argparse.Namespace) -> bool:
    roles = dict(zip(record.players, record.game.roles, strict=True))
    fits = options.players in (None, len(roles))
    is_merlin = options.merlin is None or roles.get(options.merlin) is Role.MERLIN
    return fits and is_merlin and record.game.outcome is not None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", help="without a file, only the speed is measured")
    parser.add_argument("--players", type=int, help="only games of this size")
    parser.add_argument("--merlin", metavar="NAME", help="only games with this player as Merlin")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = {"ten_player_game_s": round(longest_game_seconds(), 3)}
    if options.games:
        records = (each for each in read_games(options.games) if isinstance(each, Record))
        games = [record.game for record in records if _is_wanted(record, options)]
        if not games:
            parser.error("the file has no such finished game")
        figures |= accuracy(games)
    print(json.dumps(figures, indent=None if options.json else 2))
