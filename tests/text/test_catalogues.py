import json
import re
from pathlib import Path
from typing import get_args

import pytest

from avalon import Role
from avalon.engine.advice import PRESETS, Remark
from avalon.engine.piles import PlotCard
from avalon.engine.setup import EXCLUDES, NEEDS, OPTION_NAMES
from avalon.text import LANGUAGES, PLACEHOLDER, catalogue, fill
from avalon.text.narrator import CALLS
from tests.games import ROOT

CASES = json.loads(Path(__file__).with_name("format_cases.json").read_text(encoding="utf-8"))


def placeholders(message):
    return {match[1] for match in PLACEHOLDER.finditer(message)}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_every_key_and_placeholder(language):
    def by_key(messages):
        # Where the sentence before has just named a player, only some languages name them again.
        optional = {key: {"name"} for key in messages if ".same" in key}
        return {key: placeholders(messages[key]) - optional.get(key, set()) for key in messages}

    assert by_key(catalogue(language)) == by_key(catalogue("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_empty_or_has_a_broken_placeholder(language):
    for key, message in catalogue(language).items():
        assert message, key
        assert not re.search(r"[{}]", PLACEHOLDER.sub("", message)), key


def test_no_korean_particle_is_fixed_after_a_placeholder():
    fixed = re.compile(r"\{\w+\}(이|가|은|는|을|를|과|와|으로|로)(?![가-힣])")
    assert [key for key, message in catalogue("ko").items() if fixed.search(message)] == []


@pytest.mark.parametrize(("template", "name", "expected"), CASES)
def test_particles_and_plurals_agree(template, name, expected):
    assert fill(template, {"name": name}) == expected


def test_every_error_code_in_the_source_has_a_message():
    raised = re.compile(r'(?:Refused|IllegalMove|InvalidMove)(?:Error)?\(\s*"(\w+)"')
    files = [*(ROOT / "src").rglob("*.py"), *(ROOT / "web/src").rglob("*.ts*")]
    codes = {code for file in files for code in raised.findall(file.read_text(encoding="utf-8"))}
    assert len(codes) > 40
    assert {code for code in codes if f"error.{code}" not in catalogue("en")} == set()


def test_everything_that_the_engine_lists_has_a_name():
    keys = {f"role.{role}{form}" for role in Role for form in ("", ".short")}
    keys |= {f"{kind}.{role}" for role in Role for kind in ("claim", "guide")}
    keys |= {f"source.{role.traits.source}" for role in Role if not role.traits.base_box}
    keys |= {f"ending.evil.{role.traits.dagger_ending}" for role in Role}
    keys |= {f"option.{name}" for name in OPTION_NAMES}
    keys |= {f"plot.{card}" for card in get_args(PlotCard)}
    keys |= {f"preset.{name}" for name in PRESETS}
    keys |= {f"remark.{remark}" for remark in get_args(Remark)}
    keys |= {f"error.{code}" for _, code in (*NEEDS.values(), *EXCLUDES.values())}
    keys |= {f"night.{call.key}" for call in CALLS}
    assert keys - catalogue("en").keys() == set()
