"""The docs' examples run, and their links lead somewhere."""

import json
import re

import pytest

import avalon
from avalon.records import read_game
from avalon.rooms.commands import ROOM_COMMANDS
from tests.games import ROOT, sample_record

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_a_pages_python_runs_from_top_to_bottom(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.jsonl").write_text(json.dumps(sample_record()))
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out


def test_the_sample_record_is_valid():
    [sample] = blocks("docs/records.md", "json")
    assert read_game(json.loads(sample)).game.view().phase == "vote"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\[[^\]\"]+\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_name_and_command_is_documented():
    assert [name for name in avalon.__all__ if f"`{name}" not in text_of("docs/library.md")] == []
    assert [name for name in ROOM_COMMANDS if f"`{name}`" not in text_of("docs/protocol.md")] == []
