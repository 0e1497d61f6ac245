from itertools import combinations

import pytest

from avalon import Role
from avalon.cli import main
from avalon.i18n import LANGUAGES, Translator
from avalon.narrator import script

SPECIALS = [role for role in Role if role not in ("servant", "minion")]
DECKS = [deck for size in range(7) for deck in combinations(SPECIALS, size)]


def test_the_full_night():
    assert [key.removeprefix("night.") for key in script(SPECIALS)] == [
        *("sleep", "evil_look_but_oberon", "evil_sleep"),
        *("evil_thumbs_but_mordred", "merlin_look", "merlin_sleep"),
        *("merlin_morgana_thumbs", "percival_look", "percival_sleep", "wake"),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_call_names_only_roles_in_the_deck(language):
    t = Translator(language)
    for deck in DECKS:
        spoken = " ".join(map(t, script(deck)))
        named = {role for role in SPECIALS if t(f"role.{role}") in spoken}
        assert named <= set(deck)
        assert named >= {"merlin", "percival", "oberon"} & set(deck)


def test_the_command_prints_a_line_for_each_call_whatever_the_order_of_roles(capsys):
    outputs = []
    for roles in ("merlin,percival,servant,morgana,assassin", "Morgana, PERCIVAL,merlin"):
        assert main(["narrate", "--roles", roles, "--lang", "ko"]) == 0
        outputs.append(capsys.readouterr().out.splitlines())
    assert outputs[0] == outputs[1]
    assert outputs[0][6] == "멀린과 모르가나는 눈을 감은 채 엄지를 세우세요."


def test_an_unknown_role_is_named(capsys):
    assert main(["narrate", "--roles", "merlin,gandalf"]) == 2
    assert "'gandalf'" in capsys.readouterr().err
