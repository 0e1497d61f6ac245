import json
from random import Random

import pytest

from avalon import Options, Outcome, Said
from avalon.engine.kinds import MOVES
from avalon.records import Record, RecordError, read_game
from tests.games import ROOT, sample_record
from tests.tables import play_randomly, random_game


@pytest.mark.parametrize("seed", range(20))
def test_a_record_stopped_at_any_move_gives_the_same_game_back(seed):
    chance = Random(seed)
    game = random_game(chance)
    for _ in play_randomly(game, chance):
        if not game.outcome and chance.random() < 0.1:
            game.say(Said(chance.randrange(5), "suspect", (chance.randrange(5),)))
        if chance.random() < 0.01:
            break
    names = [f"P{seat}" for seat in range(len(game.roles))]
    again = read_game(Record(names, game).to_json()).game
    assert all(again.view(seat) == game.view(seat) for seat in range(len(names)))


def test_a_record_is_written_in_the_documented_shape():
    record = sample_record()
    assert record["moves"][:2] == [
        {"seat": 0, "type": "propose", "team": [0, 1]},
        {"seat": 0, "type": "vote", "approve": False},
    ]
    assert (record["format"], record["version"], record["assassin"]) == ("avalon", 1, 3)


def test_optional_keys_may_be_left_out_and_roles_be_in_any_case():
    record = sample_record()
    del record["options"], record["assassin"]
    record["roles"] = [role.upper() for role in record["roles"]]
    assert read_game(record).game.outcome == Outcome("evil", "assassination")


def test_an_unnamed_dagger_is_held_by_whichever_minion_strikes():
    record = sample_record()
    del record["assassin"]
    record["roles"][3] = "minion"
    record["moves"][-1]["seat"] = 4
    assert read_game(record).game.deal.dagger == 4


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"version": 2}, "unknown_version"),
        ({"version": "1"}, "invalid_record"),
        ({"format": "chess"}, "invalid_record"),
        ({"players": ["Ana"]}, "invalid_record"),
        ({"leader": 9}, "wrong_leader"),
        ({"leader": True}, "invalid_record"),
        ({"assassin": 0}, "wrong_dagger"),
        ({"roles": ["merlin"] * 5}, "repeated_role"),
        ({"options": {"lady": "yes"}}, "invalid_option"),
        ({"options": {"lancelot": 5}}, "invalid_option"),
        ({"plot": ["ambush"]}, "wrong_pile"),
        ({"loyalty": ["sideways"]}, "invalid_record"),
        ({"options": {"dragons": True}}, "unknown_option"),
        ({"talk": [{"after": 999, "seat": 0, "phrase": "trust"}]}, "invalid_record"),
        ({"talk": [{"after": 0, "seat": 0, "phrase": "trust"}]}, "wrong_phrase"),
    ],
)
def test_a_broken_header_is_refused_with_no_move(change, code):
    with pytest.raises(RecordError) as refusal:
        read_game(sample_record() | change)
    assert (refusal.value.code, refusal.value.move) == (code, None)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"seat": 0, "type": "vote", "approve": True}, "already_moved"),
        ({"seat": 1, "type": "vote", "approve": "banana"}, "invalid_move"),
        ({"seat": True, "type": "vote", "approve": True}, "invalid_move"),
        ({"type": "vote", "approve": True}, "invalid_move"),
        ({"seat": 1, "type": "quest", "success": True}, "wrong_phase"),
        (None, "invalid_move"),
    ],
)
def test_a_broken_move_is_refused_with_its_index(move, code):
    record = sample_record()
    record["moves"][2] = move
    with pytest.raises(RecordError) as refusal:
        read_game(record)
    assert (refusal.value.code, refusal.value.move) == (code, 2)


KNIGHTS = {
    "roles": ["merlin", "servant", "good_lancelot", "assassin", "evil_lancelot"],
    "moves": [],
}


def test_a_base_box_record_names_no_add_on():
    record = sample_record()
    assert record["options"] == {"lady": False, "targeting": False}
    assert not {"loyalty", "plot"} & record.keys()


def test_piles_that_a_record_leaves_out_lie_unshuffled():
    record = sample_record() | KNIGHTS | {"options": {"plot": True, "lancelot": 2}}
    view = read_game(record).game.view()
    assert (view.loyalty, view.drawn) == (("blank",) * 5, ("lead_to_victory",))
    view = read_game(record | {"loyalty": ["switch"], "plot": ["charge"]}).game.view()
    assert (view.loyalty[:2], view.drawn) == (("switch", "blank"), ("charge",))


@pytest.mark.parametrize("unsaid", [None, False, True])
def test_the_lancelot_variant_is_the_first_unless_said(unsaid):
    record = sample_record() | KNIGHTS | {"options": {"lancelot": unsaid, "plot": None}}
    assert read_game(record).game.view().options == Options()


def test_a_side_shown_may_be_left_out_unless_it_was_the_tricksters_choice():
    record = sample_record() | {"roles": ["merlin", "cleric", "servant", "assassin", "trickster"]}
    assert read_game(record | {"moves": record["moves"][:1]}).game.view(1).secrets[0].side == "good"
    with pytest.raises(RecordError, match="awaits `show_side`"):
        read_game(record | {"leader": 4})


@pytest.mark.parametrize("variant", [5, 2.0, "2"])
def test_a_wrong_variant_is_refused_in_one_plain_sentence(variant):
    with pytest.raises(RecordError) as refusal:
        read_game(sample_record() | {"options": {"lancelot": variant}})
    assert refusal.value.message == f"The Lancelot variant must be 1, 2, 3 or 4, not {variant!r}."


def test_stored_records_with_add_ons_replay_and_are_written_back_the_same():
    lines = (ROOT / "tests/fixtures/records-add-ons.jsonl").read_text(encoding="utf-8").splitlines()
    stored = list(map(json.loads, lines))
    records = list(map(read_game, stored))
    assert [record.game.outcome.winner for record in records] == ["evil", "good", "evil", "evil"]
    assert [record.to_json() for record in records] == stored
    # These came with the second edition, whose games test_editions.py keeps.
    later = {"watch", "hide_result", "show_your_strength"}
    assert {move["type"] for game in stored for move in game["moves"]} == MOVES.keys() - later
