"""What is measured in a game besides who won: models' usage, and how well seats guess the roles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

Figure = TypeVar("Figure")


@dataclass
class Usage:
    # The calls that the endpoint answered. Those from the cache are counted in `cached` alone.
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    invalid_replies: int = 0
    # The decisions on which a model gave no valid reply at all.
    fallbacks: int = 0
    cached: int = 0


def total_usage(parts: Iterable[Usage]) -> Usage:
    return Usage(*map(sum, zip(*map(astuple, parts), strict=True)))


@dataclass(frozen=True)
class Compared(Generic[Figure]):
    """One figure for the seat's own answer, and for two yardsticks that had the same view."""

    agent: Figure
    inference: Figure
    logic: Figure


@dataclass(frozen=True)
class Probe:
    """One seat's beliefs after one round, scored. `probes.py` has the method."""

    seat: int
    round: int
    evil: Compared[float]
    # None for Merlin himself, and in a deck without him.
    merlin: Compared[float] | None
    accuracy: Compared[float]


@dataclass
class Measures:
    """Of one game. It is kept in the game's record, so that a resumed run loses none of it."""

    # By seat, for the seats of models.
    usage: dict[int, Usage] = field(default_factory=dict)
    probes: list[Probe] = field(default_factory=list)


@dataclass(frozen=True)
class BeliefScores:
    """The means of one entrant's probes. Log loss is in nats, and lower is better."""

    probes: int
    evil_log_loss: Compared[float]
    merlin_log_loss: Compared[float] | None
    # The share of sides that it had right at each game's last probe.
    accuracy: Compared[float]


class MeasuresTally:
    """Adds up games' measures, by the entrants' letters."""

    def __init__(self) -> None:
        self._usage: defaultdict[str, list[Usage]] = defaultdict(list)
        self._probes: defaultdict[str, list[_Probed]] = defaultdict(list)

    def add(self, letters: Sequence[str], measures: Measures | None) -> None:
        if measures is None:
            return
        for seat, usage in measures.usage.items():
            self._usage[letters[seat]].append(usage)
        last = max((probe.round for probe in measures.probes), default=0)
        for probe in measures.probes:
            self._probes[letters[probe.seat]].append(_Probed(probe, probe.round == last))

    def usage(self) -> dict[str, Usage]:
        return {letter: total_usage(parts) for letter, parts in sorted(self._usage.items())}

    def beliefs(self) -> dict[str, BeliefScores]:
        return {letter: _scores(probes) for letter, probes in sorted(self._probes.items())}


class _Probed(NamedTuple):
    probe: Probe
    is_last: bool


def _scores(probed: Sequence[_Probed]) -> BeliefScores:
    merlin = [probe.merlin for probe, _ in probed if probe.merlin]
    return BeliefScores(
        probes=len(probed),
        evil_log_loss=_mean([probe.evil for probe, _ in probed]),
        merlin_log_loss=_mean(merlin) if merlin else None,
        accuracy=_mean([probe.accuracy for probe, is_last in probed if is_last]),
    )


def _mean(figures: Sequence[Compared[float]]) -> Compared[float]:
    return Compared(*map(fmean, zip(*map(astuple, figures), strict=True)))
