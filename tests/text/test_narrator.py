from itertools import combinations

import pytest

from avalon import Role
from avalon.cli import main
from avalon.engine.roles import BASE_ROLES
from avalon.text import LANGUAGES, Translator
from avalon.text.narrator import script

SPECIALS = [role for role in Role if role not in ("servant", "minion")]
BASE = [role for role in SPECIALS if role in BASE_ROLES]
ADD_ONS = [
    "",
    "good_lancelot evil_lancelot",
    "tristan isolde",
    "untrustworthy_servant assassin",
    "cleric",
    "cleric troublemaker trickster",
    "troublemaker trickster lunatic brute revealer",
]
DECKS = [
    (*base, *more.split())
    for size in range(7)
    for base in combinations(BASE, size)
    for more in ADD_ONS
]


def calls(roles, lancelot=1):
    return [key.removeprefix("night.") for key in script(roles.split(), lancelot)]


def test_the_full_night():
    assert [key.removeprefix("night.") for key in script(BASE)] == [
        *("sleep", "evil_look_but_oberon", "evil_sleep"),
        *("evil_thumbs_but_mordred", "merlin_look", "merlin_sleep"),
        *("merlin_morgana_thumbs", "percival_look", "percival_sleep", "wake"),
    ]


def test_the_evil_lancelot_sleeps_through_evils_look_except_in_the_third_variant():
    pair = "good_lancelot evil_lancelot"
    asleep = ["sleep", "lancelot_thumb", "evil_look", "evil_sleep", "thumb_down", "wake"]
    assert calls(pair, 1) == calls(pair, 2) == asleep
    assert calls(pair, 3)[1:-1] == ["evil_look", "evil_sleep", "lancelots_look", "lancelots_sleep"]


def test_the_other_add_ons_that_learn_something_at_night():
    assert calls("merlin assassin untrustworthy_servant tristan isolde cleric trickster")[3:] == [
        *("evil_thumbs", "untrustworthy_thumb", "merlin_look_warily", "merlin_sleep"),
        *("assassin_thumb", "untrustworthy_look", "untrustworthy_sleep"),
        *("lovers_look", "lovers_sleep"),
        *("leader_thumb", "leader_trickster", "cleric_look", "cleric_sleep", "wake"),
    ]


def test_the_command_takes_the_lancelot_variant(capsys):
    flags = ["--roles", "good_lancelot,evil_lancelot", "--lancelot", "3", "--lang", "en"]
    assert main(["narrate", *flags]) == 0
    assert "find each other" in capsys.readouterr().out


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_call_names_only_roles_in_the_deck(language):
    t = Translator(language)
    for deck in DECKS:
        spoken = " ".join(map(t, script(deck) + script(deck, 3)))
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


def test_the_calls_of_the_other_sites_roles_and_of_an_option():
    deck = "merlin guinevere good_lancelot evil_lancelot hitberon mordred_assassin"
    assert calls(deck, 3)[1:7] == [
        *("hitberon_thumb", "evil_look", "evil_sleep", "hitberon_thumb_down"),
        *("mordred_assassin_hides", "evil_thumbs"),
    ]
    assert calls(deck, 3)[-4:-1] == ["lancelots_thumbs", "guinevere_look", "guinevere_sleep"]
    assert "night.senior_look" not in script(["senior_messenger"])
    assert "night.senior_look" in script(["senior_messenger"], options=["senior_sees_junior"])


def test_a_role_that_cannot_be_played_with_the_box_is_refused(capsys):
    assert main(["narrate", "--roles", "merlin,melron"]) == 2
    assert "referee" in capsys.readouterr().err


def test_an_unknown_role_is_named(capsys):
    assert main(["narrate", "--roles", "merlin,gandalf"]) == 2
    assert "'gandalf'" in capsys.readouterr().err
