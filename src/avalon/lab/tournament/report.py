"""A tournament's report: one HTML file that loads nothing else.

Its tables and plots are written here, and read without scripts. Its games open in the web client's
own review, which `web/build.mjs` bundles into `static/` for us.
"""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, tostring

from avalon.analysis.review import review
from avalon.bots.running import name_of
from avalon.engine import AvalonError, Side
from avalon.lab.arena.plan import Finished, Seating, invalid_argument
from avalon.lab.arena.run import FinishedDeal
from avalon.lab.arena.run_files import FilePath
from avalon.lab.tournament import tables
from avalon.lab.tournament.markup import element, table
from avalon.lab.tournament.plots import Point, dot_plot, legend
from avalon.lab.tournament.standings import Standings
from avalon.prose import find_language
from avalon.records import codec, read_game
from avalon.text import Translator

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


class ReportFile:
    def __init__(self, path: FilePath, language: str, others: Iterable[FilePath | None]) -> None:
        """All that could keep the report from being written is found now, before a game is paid."""
        self._path = Path(path)
        self._language = find_language(language)
        self._t = Translator(self._language)
        if self._path.resolve() in [Path(other).resolve() for other in others if other]:
            raise invalid_argument("The report needs a file of its own.")
        place = self._path if self._path.exists() else self._path.parent
        if self._path.is_dir() or not os.access(place, os.W_OK):
            raise AvalonError("unwritable", f"{self._path}: The report cannot be written there.")
        self._script = _bundled("report.js")
        self._styles = _bundled("report.css")
        self._messages = _bundled(f"{self._language}.json")

    def write(self, standings: Standings, settings: dict[str, Any], games: FinishedDeal) -> Path:
        path = self._path.with_name(self._path.name.replace("{seed}", str(standings.seed)))
        page = tostring(self._page(standings, settings, games), "unicode", method="html")
        try:
            path.write_text(f"<!doctype html>\n{page}\n", "utf-8", "replace")
        except OSError as error:
            raise AvalonError("unwritable", f"{path}: {error.strerror}.") from None
        return path

    def _page(self, standings: Standings, settings: dict[str, Any], games: FinishedDeal) -> Element:
        t = self._t
        head = element(
            "head",
            element("meta", charset="utf-8"),
            element("meta", name="viewport", content="width=device-width, initial-scale=1"),
            element("meta", http_equiv="Content-Security-Policy", content=_POLICY),
            element("title", t("tournament.title")),
            element("style", self._styles),
        )
        players = len(settings["roles"])
        summary = t("arena.run", players=players, games=standings.games, seed=standings.seed)
        main = element(
            "main",
            element("h1", t("tournament.title")),
            element("p", summary),
            element("div", *_plots(standings, t), class_="report-plots"),
            *_tables(standings, t),
            *([_games(games, t)] if games else []),
            _settings(settings, t),
            id="standings",
        )
        body = element(
            "body",
            main,
            element("div", id="game"),
            _data("messages", self._messages),
            _data("result", codec.encode(standings).decode()),
            *(_data(f"review-{each.number + 1}", _review(each, game, t)) for each, game in games),
            element("script", self._script, type="module"),
        )
        return element("html", head, body, lang=self._language)


def _plots(standings: Standings, t: Translator) -> Iterator[Element]:
    agents = standings.agents
    title = t("tournament.rating")
    ratings = [(agent.name, [Point("agent", agent.rating, agent.interval)]) for agent in agents]
    plot = dot_plot(title, ratings, "{:.0f}".format)
    yield _panel(title, plot, _hint(t("tournament.rating.about")))

    title = t("arena.wins")
    wins = [
        (agent.name, [Point(side, won.win_rate, won.interval) for side, won in agent.sides.items()])
        for agent in agents
    ]
    sides = legend({side: t(f"tournament.wins.{side}") for side in Side})
    yield _panel(title, dot_plot(title, wins, "{:.0%}".format, (0, 1)), sides)

    yardsticks = {name: t(f"arena.beliefs.{name}") for name in ("agent", "inference", "logic")}
    for about in ("evil", "merlin"):
        title = t(f"arena.beliefs.{about}")
        losses = [
            (agent.name, [Point(whose, loss) for whose, loss in asdict(compared).items()])
            for agent in agents
            if (compared := getattr(agent.beliefs, f"{about}_log_loss", None))
        ]
        if losses:
            yield _panel(title, dot_plot(title, losses, "{:.2f}".format), legend(yardsticks))


def _tables(standings: Standings, t: Translator) -> Iterator[Element]:
    yield _panel(t("tournament.standings"), table(tables.standing_rows(standings, t)))
    yield _panel(t("tournament.roles"), table(tables.role_rows(standings, t)))
    if rows := tables.agents_belief_rows(standings, t):
        yield _panel(t("tournament.beliefs"), table(rows), _hint(t("arena.beliefs.about")))
    if rows := tables.agents_usage_rows(standings, t):
        yield _panel(t("arena.usage.all"), table(rows), _hint(t("tournament.usage.about")))


def _games(games: FinishedDeal, t: Translator) -> Element:
    links = []
    for seating, finished in games:
        end, number = finished.end, seating.number + 1
        seats = zip(seating.table, end.roles, end.sides, strict=True)
        players = [
            element("span", f"{seat}: {name_of(bot)} ({t(f'role.{role}.short')})", class_=side)
            for seat, ((_, bot), role, side) in enumerate(seats)
        ]
        title = element("b", t("tournament.game", number=number))
        ending = element("span", t(f"tournament.won.{end.winner}"), class_=f"won {end.winner}")
        link = element("a", title, ending, element("small", *players), href=f"#game-{number}")
        links.append(element("li", link))
    hint = _hint(t("tournament.games.about", count=len(games)))
    return _panel(t("tournament.games"), hint, element("ol", *links, class_="report-games"))


def _settings(settings: dict[str, Any], t: Translator) -> Element:
    text = json.dumps({"version": version("avalon-table"), **settings}, ensure_ascii=False)
    return _panel(t("tournament.settings"), element("code", text))


def _review(seating: Seating, finished: Finished, t: Translator) -> str:
    bots = [name_of(bot) for _, bot in seating.table]
    # Models speak of each other by the numbers of their seats.
    names = [t("prose.player", seat=seat) for seat in range(len(bots))]
    record = replace(read_game(finished.record), players=names)
    return codec.encode(review(record, bots)).decode()


def _panel(title: str, *content: Element) -> Element:
    return element("section", element("h2", title), *content, class_="panel")


def _hint(text: str) -> Element:
    return element("p", text, class_="hint")


def _data(name: str, json_text: str) -> Element:
    # A script's text is written as it is, so what a model said must not be able to end it.
    return element("script", json_text.replace("<", "\\u003c"), type="application/json", id=name)


def _bundled(name: str) -> str:
    file = files("avalon.lab.tournament") / "static" / name
    if not file.is_file():
        message = "The report's script is not built. Run scripts/setup, or install from a wheel."
        raise AvalonError("client_missing", message)
    return file.read_text("utf-8")
