"""A stored game must come out the same under every later version of the rules.

If one of these fails, a ruling has changed. Make that a new edition (see engine/deal.py), and leave
the fixture as it is.
"""

import gzip
import json
from pathlib import Path

import pytest

from avalon import AvalonError
from avalon.engine.deal import EDITION
from avalon.records import codec, read_game
from tests.games import sample_record
from tests.store.test_versions import contains

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize("edition", range(1, EDITION + 1))
def test_random_games_with_every_add_on_come_out_as_they_were_stored(edition):
    stored = json.loads(gzip.decompress((FIXTURES / f"edition-{edition}.json.gz").read_bytes()))
    assert len(stored) >= 100
    for each in stored:
        game = read_game(each["record"]).game
        views = [game.view(seat) for seat in range(len(game.roles))]
        hands = [{"side": view.side, "sees": view.sees, "secrets": view.secrets} for view in views]
        now = json.loads(codec.encode({"history": game.view().history, "hands": hands}))
        assert contains(now, each["outcome"])


def test_a_game_of_a_later_edition_is_refused_as_that():
    with pytest.raises(AvalonError, match=f"rules edition {EDITION + 1}"):
        read_game(sample_record() | {"edition": EDITION + 1})
