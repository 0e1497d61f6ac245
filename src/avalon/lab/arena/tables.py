"""A run's figures as rows of text, for the terminal and for a tournament's report."""

from collections.abc import Iterable
from dataclasses import asdict, astuple

from avalon.lab.arena.measures import BeliefScores, Usage
from avalon.lab.arena.results import Interval
from avalon.text import Translator

# The first row is the heading.
Rows = list[list[str]]


def share(value: float, interval: Interval) -> str:
    low, high = interval
    return f"{value:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def usage_rows(usages: Iterable[tuple[str, Usage]], t: Translator) -> Rows:
    heading = ["", *(t(f"arena.usage.{name}") for name in asdict(Usage()))]
    return [heading, *([name, *(f"{n:,}" for n in astuple(usage))] for name, usage in usages)]


def belief_rows(beliefs: Iterable[tuple[str, BeliefScores]], t: Translator) -> Rows:
    """For each bot: its own scores, and under them those of the two yardsticks."""
    rows = [["", *(t(f"arena.beliefs.{name}") for name in ("evil", "merlin", "accuracy"))]]
    for name, scores in beliefs:
        titles = {
            "agent": name,
            "inference": "  " + t("arena.beliefs.inference"),
            "logic": "  " + t("arena.beliefs.logic"),
        }
        for whose, title in titles.items():
            evil = getattr(scores.evil_log_loss, whose)
            merlin = getattr(scores.merlin_log_loss, whose, None)
            accuracy = getattr(scores.accuracy, whose)
            about_merlin = "-" if merlin is None else f"{merlin:.3f}"
            rows.append([title, f"{evil:.3f}", about_merlin, f"{accuracy:.1%}"])
    return rows
