"""Who speaks, and when."""

from random import Random

import pytest

from avalon import Examine, Quest, Role, Said
from avalon.bots import BOTS
from avalon.bots.running import ask_afterword, ask_reply
from avalon.bots.talk import next_cue
from avalon.bots.talk.temperament import temperament_of
from avalon.engine import Heard, Typed
from avalon.engine.talk import legal_phrases, true_reasons
from avalon.lab.arena.table import play_out
from tests.bots.talk.tables import NAMES, PERCIVAL_TABLE, converse, cue_at, quest, seated
from tests.tables import (
    EVERY_OPTION,
    FIVE,
    play_quest,
    propose,
    random_add_on_game,
    random_game,
    random_move,
    table,
    vote,
)


@pytest.mark.parametrize("level", ["little", "full"])
@pytest.mark.parametrize("bot", ["naive", "novice", "humanlike", "expert"])
def test_a_question_is_answered_first(bot, level):
    game = table()
    propose(game, [0, 1])
    game.say(Typed(0, "why, Kay?", (Heard("why", (2,)),)))
    first, *rest = converse(game, [0], level, bot)
    assert first.seat == 2
    assert first.reason
    assert bool(rest) == (level == "full" and bot != "naive")


def test_off_means_not_a_word():
    game = table()
    game.say(Said(0, "why", (2,)))
    assert cue_at(game, [0], "off") is None


def test_a_question_is_still_answered_if_the_game_moves_on_first():
    game = table()
    propose(game, [0, 1])
    game.say(Said(0, "why", (2,)))
    vote(game, ())
    assert [said.seat for said in converse(game, [0], "little")] == [2]


def test_a_bot_that_takes_over_a_seat_answers_no_old_question():
    game = table()
    game.say(Said(0, "why", (2,)))
    play_quest(game)
    assert cue_at(game, [0], "little") is None


def test_the_lady_is_reported_before_anything_else_is_volunteered():
    game = table(leader=1, lady=True)
    play_quest(game)
    play_quest(game)
    game.play(0, Examine(3))
    assert converse(game.copy(), level="little") == [Said(0, "saw_evil", (3,))]
    assert converse(game)[0] == Said(0, "saw_evil", (3,))


def test_the_accused_defends_itself_once_and_a_spammer_is_soon_ignored():
    game = table()
    propose(game, [0, 1])
    converse(game, [0])
    responses = []
    for _ in range(30):
        game.say(Said(0, "suspect", (3,)))
        responses += converse(game, [0])
    assert [said.seat for said in responses].count(3) == 1
    assert responses[0].seat == 3
    assert len(responses) <= 6


@pytest.mark.parametrize(("show_evil", "advisers"), [(False, [0, 1, 2, 4]), (True, [4])])
def test_before_the_dagger_every_bot_speaks_unless_evil_are_shown(show_evil, advisers):
    game = table(show_evil=show_evil)
    for team in ([0, 1], [0, 1, 2], [0, 1]):
        quest(game, team)
    lines = converse(game, [3], "little")
    assert [said.seat for said in lines] == advisers
    assert lines[-1].phrase == "merlin"
    assert lines[-1].seats[0] in (0, 1, 2)


def test_the_order_of_speakers_is_the_same_whoever_has_which_role():
    orders = set()
    for roles in (FIVE, "assassin servant minion merlin servant"):
        game = table(roles)
        propose(game, [0, 1])
        orders.add(tuple(said.seat for said in converse(game)))
    assert len(orders) == 1


def moments_of_speech(role_of_seat_2, bot):
    """When the bot in seat 2 speaks, among people who play and talk in the same way each time."""
    roles = PERCIVAL_TABLE.split()
    at = roles.index(role_of_seat_2)
    roles[2], roles[at] = roles[at], roles[2]
    game, people, moments = table(" ".join(roles)), (0, 1, 3, 4), []

    def listen():
        lines = converse(game, people, bot=bot, seed=len(moments))
        moments.append(len(lines))

    prods = [
        Said(0, "claim", role=Role.PERCIVAL),
        Said(1, "suspect", (2,)),
        Said(3, "whom"),
        Said(4, "against_team"),
        Said(0, "why", (2,)),
    ]
    for team in ([0, 1], [0, 1, 2], [0, 1]):
        listen()
        propose(game, team)
        for prod in prods:
            listen()
            game.say(prod)
        listen()
        vote(game, range(5))
        listen()
        for seat in game.waiting:
            game.play(seat, Quest(True))
    if game.view().holder("dagger") != 2:
        listen()
    return moments


@pytest.mark.parametrize("bot", ["humanlike", "expert"])
def test_a_bot_speaks_as_much_and_at_the_same_moments_whatever_its_role(bot):
    servant = moments_of_speech("servant", bot)
    assert sum(servant) > 15
    for role in ("merlin", "percival", "morgana"):
        assert moments_of_speech(role, bot) == servant
    # Everyone is shown who has the dagger, and its holder needs no advice from itself.
    assert moments_of_speech("assassin", bot) == servant[:-1]


def test_a_bot_that_took_a_side_on_a_floated_team_is_not_asked_for_it_again():
    def speakers_on(team):
        game = table()
        game.say(Said(0, "team", (0, 1)))
        for seat in (2, 3, 4):
            game.say(Said(seat, "for_team"))
        propose(game, team)
        return cue_at(game, [0, 1])

    assert speakers_on([0, 1]) is None
    assert speakers_on([0, 2]).occasion == "vote"


class OwnVoice:
    """Someone's bot that is the expert in all but its `talk`, and so has the expert's `reply`."""

    def __getattr__(self, name):
        return getattr(BOTS["expert"], name)

    def __call__(self, view, rng):
        return BOTS["expert"](view, rng)

    def talk(self, view, rng):
        return Said(view.seat, "last_chance")


def test_anyone_elses_bot_speaks_through_its_talk_hook_alone():
    game, rngs = table(), [Random(1)] * 5
    play_out(game, [OwnVoice(), *[BOTS["logic"]] * 4], rngs, rngs)
    own = [act for seat, act in game.played if seat == 0]
    assert set(own[::2]) == {Said(0, "last_chance")}
    assert not any(isinstance(act, Said) for act in own[1::2])


def test_temperament_goes_by_name():
    assert temperament_of("Kay") == temperament_of.__wrapped__("Kay") != temperament_of("Bors")
    game = table()
    firsts = {next_cue(game.view(), seated(game), NAMES[turn:]).seat for turn in range(5)}
    assert len(firsts) > 1


def any_phrase(view, rng):
    legal = rng.choice(legal_phrases(view))
    seats = rng.sample(legal.seats, rng.randint(legal.fewest, min(legal.most, legal.fewest + 2)))
    reason = rng.choice([None, None, *true_reasons(view, view.seat, *seats[:1])[-4:]])
    return Said(view.seat, legal.phrase, tuple(seats), rng.choice(legal.roles or [None]), reason)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_people_say_and_whenever_the_bots_reply_legally_and_then_stop(seed):
    rng = Random(seed)
    options = EVERY_OPTION if seed % 3 == 2 else {}
    game = random_add_on_game(rng, **options) if seed % 3 else random_game(rng)
    seats = range(len(game.roles))
    bots = [BOTS[rng.choice(["naive", "humanlike", "expert", "expert"])] for _ in seats]
    people = rng.sample(seats, 2)
    while game.waiting:
        if rng.random() < 0.03:
            people = rng.sample(seats, 2)
        if rng.random() < 0.4:
            game.say(any_phrase(game.view(rng.choice(people)), rng))
        table_now = [None if seat in people else bot for seat, bot in enumerate(bots)]
        # At a live table the game may move on while bots still have things to say.
        for line in range(rng.choice([0, 1, 40])):
            if not (cue := next_cue(game.view(), table_now, NAMES)):
                break
            assert line < 30
            game.say(ask_reply(bots[cue.seat], game.view(cue.seat), cue, rng))
        seat = rng.choice(game.waiting)
        choose = bots[seat] if rng.random() < 0.3 else random_move
        game.play(seat, choose(game.view(seat), rng))
    for seat in seats:
        word = ask_afterword(BOTS["expert"], game.view(seat))
        assert word.seats
        assert seat not in word.seats
