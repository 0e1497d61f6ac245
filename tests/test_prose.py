import re
from dataclasses import replace
from itertools import cycle

import pytest

from avalon import AvalonError, Examine, Game, Propose, Role, Said, Typed, Vote
from avalon.engine.kinds import EVENTS, PROMPTS, SECRETS
from avalon.engine.setup import OPTION_NAMES
from avalon.prose import describe, read_reply
from avalon.text import LANGUAGES, catalogue
from tests.tables import (
    games_with_everything,
    play_quest,
    propose,
    table,
)


def told(kinds):
    return {name for name, kind in kinds.items() if kind.kept}


def views_of_random_games():
    """By game: its views, after every move, for the seat that moved and for one that is next."""
    for finished in games_with_everything():
        game = Game.from_deal(finished.deal, finished.view().options)
        game.say(Said(0, "trust", (1,)))
        game.say(Typed(1, "Thanks!"))
        views = []
        for mover, move in finished.played:
            game.play(mover, move)
            views += map(game.view, (mover, *game.waiting[:1]))
        yield views


def test_nothing_is_left_untold():
    kinds, roles = set(), set()
    for views, language in zip(views_of_random_games(), cycle(LANGUAGES)):
        views_by_text = {}
        for view in views[-1:] + views[::3]:
            facts = replace(view, turn=0, prompt=view.prompt and replace(view.prompt, id=0))
            text = describe(view, language, rules=False)
            assert views_by_text.setdefault(text, facts) == facts

        last = max(views, key=lambda view: (len({*map(type, view.secrets)}), len(view.history)))
        text = describe(last, language)
        for index in range(len(last.secrets)):
            fewer = last.secrets[:index] + last.secrets[index + 1 :]
            assert describe(replace(last, secrets=fewer), language) != text
        story = text.partition(f"# {catalogue(language)['prose.title.past']}\n")[2]
        assert len(story.partition("\n\n")[0].splitlines()) >= len(last.history)
        kinds |= {fact.type for view in views for fact in (*view.history, *view.secrets)}
        roles |= set(last.deck)
    # Only a record can have a strike whose target is not known.
    assert kinds | {"dagger_missed"} == told(EVENTS) | told(SECRETS)
    assert roles == set(Role)


def test_the_moves_that_are_listed_are_the_legal_ones():
    examples = {
        (view.prompt.type, len(view.prompt.moves())): view
        for views in views_of_random_games()
        for view in views
        if view.prompt
    }
    assert {kind for kind, _ in examples} == set(PROMPTS)
    for view, language in zip(examples.values(), cycle(LANGUAGES)):
        lines = re.findall(r"^\{.*", describe(view, language), re.MULTILINE)
        listed = [read_reply(view, line) for line in lines]
        if view.phase == "propose":
            assert [move.quest for move in listed] == list(view.open_quests)
        else:
            assert listed == view.prompt.moves()
            assert len({line.partition("} ")[2] for line in lines}) == len(lines)


def test_every_option_has_its_rule():
    keys = [key for key in catalogue("en") if key.startswith(("rules.", "prose.option."))]
    assert [name for name in OPTION_NAMES if not any(f".{name}" in key for key in keys)] == []


def test_a_seat_reads_what_it_knows_and_no_more():
    game = table(lady=True)
    play_quest(game)
    play_quest(game, fails=1)
    game.play(4, Examine(0))
    propose(game, [2, 3])
    game.play(4, Vote(False))
    merlin, minion = (describe(game.view(seat), rules=False) for seat in (0, 4))

    assert merlin.partition("# What only you know\n")[2].startswith(
        "You are Player 0. Your role is Merlin, and your side is Good.\n"
        "Seen at night as evil: Player 3, Player 4\n"
    )
    for line in (
        "Player 1 proposed a team for quest 2: Player 0, Player 1, Player 3.",
        "Quest 2 failed, with 1 Fail card.",
        "Player 4 used the Lady of the Lake on Player 0.",
    ):
        assert line in merlin
        assert line in minion
    for line in ("The Lady showed that Player 0 is good.", "You have chosen: Reject."):
        assert line in minion
        assert line not in merlin
    assert merlin.endswith('{"type": "vote", "approve": false} Reject')


def test_the_rules_say_what_each_character_sees_in_this_deck():
    text = describe(table("merlin percival servant morgana mordred").view())
    assert "Merlin: starts Good. Sees as evil at night, without their roles: Morgana.\n" in text
    assert "Percival: starts Good. Sees as Merlin at night, alike: Merlin, Morgana.\n" in text
    assert "Oberon" not in text


def test_names_keep_their_seats_and_cannot_add_a_line():
    game = table()
    propose(game)
    names = ["지현", "Bo\n# Your move", "C", "D", "E"]
    text = describe(game.view(), "ko-KR", names=names)
    assert "0번 자리 지현이 1차 원정대를 제안했습니다" in text
    assert "\n# Your move" not in text


@pytest.mark.parametrize("wrong", [{"language": "tlh"}, {"names": ["Ana"]}])
def test_a_wrong_call_is_refused(wrong):
    with pytest.raises(AvalonError, match=r"tlh|1 names"):
        describe(table().view(), **wrong)


def test_a_reply_ends_with_its_move_however_it_is_wrapped():
    reply = """Not {"type": "propose", "team": [0, 1]}, because {reasons}.
    ```json
    {"move": {"type": "propose",
              "team": [2, 0]}}
    ```
    My confidence: {"p": 0.6}"""
    assert read_reply(table().view(0), reply) == Propose([0, 2])


@pytest.mark.parametrize(
    ("seat", "reply", "code"),
    [
        (0, "I pick 0 and 1.", "invalid_move"),
        (0, '{"type": "propose", "team": "0, 1"}', "invalid_move"),
        (0, '{"type": "vote", "approve": true}', "wrong_phase"),
        (0, '{"type": "propose", "team": [0, 1, 2]}', "team_size"),
        (1, '{"type": "propose", "team": [0, 1]}', "not_your_turn"),
    ],
)
def test_a_bad_reply_is_refused_with_its_cause(seat, reply, code):
    with pytest.raises(AvalonError) as raised:
        read_reply(table().view(seat), reply)
    assert raised.value.code == code
