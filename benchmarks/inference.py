"""How well the inference reads finished games that it was not trained on, and how fast."""

import argparse
import json
import time
from random import Random

from avalon import Game, Role
from avalon.analysis.review import review
from avalon.engine.roles import BASE_ROLES
from avalon.lab.evaluation import accuracy
from avalon.records import Record, read_games


def longest_game_seconds() -> float:
    """The review of the largest deck's longest game: every moment, from all eleven views."""
    specials = [role for role in BASE_ROLES if role not in (Role.SERVANT, Role.MINION)]
    game, rng = Game(10, roles=specials, seed=1), Random(1)
    while game.waiting:
        view = game.view(game.waiting[0])
        assert view.prompt and view.seat is not None
        moves = view.prompt.moves()
        if view.phase == "vote":
            move = moves[view.rejections < 4]
        elif view.phase == "quest":
            move = moves[-(view.quests.count("fail") < 2)]
        else:
            move = rng.choice(moves)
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
