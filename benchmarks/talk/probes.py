"""Say something at a moment of a finished game, and see what difference it would have made."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from avalon import Game, Role, Said, View
from avalon.bots import BOTS
from avalon.bots.learned.bot import EXPERT
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.bots.running import ask_reply
from avalon.bots.talk import next_cue
from avalon.engine import DaggerShown, LadyUsed, Move, Propose
from avalon.engine.frozen import replace
from avalon.engine.table import MAX_REJECTIONS
from benchmarks.talk.tables import Figure, gain, mean_by_game, share

_ANSWERS = {
    "why": ("explain", "suspect", "trust", "for_team", "against_team", "unsure"),
    "whom": ("suspect", "unsure", "merlin", "claim"),
}


def _replayed(finished: Game) -> Iterator[Game]:
    """The game after each move and phrase, for as long as it is not over."""
    game = Game.from_deal(finished.deal, finished.view().options)
    for seat, act in finished.played[:-1]:
        if isinstance(act, Move):
            game.play(seat, act)
        else:
            game.say(act)
        yield game


def _approval(game: Game, servant: int, *lines: Said) -> float:
    game = game.copy()
    for line in lines:
        game.say(line)
    return EXPERT.intended_approval(SeatFeatures(game.view(servant), EXPERT.network))


def approvals(games: Sequence[Game], rng: Random) -> dict[str, Figure | None]:
    """A servant's chance of approving, at every team of silent games with the Lady.

    Its own teams are counted, but not fifth teams, which good must approve.
    """
    names = "unprompted", "after_a_confession", "lost_to_three_accusers", "lost_to_a_report"
    found: dict[str, list[list[float]]] = {name: [[] for _ in games] for name in names}
    for number, finished in enumerate(games):
        for game in _replayed(finished):
            is_fifth = game.view().rejections == MAX_REJECTIONS - 1
            if isinstance(game.played[-1][1], Propose) and not is_fifth:
                for name, value in _probe_team(game, rng):
                    found[name][number].append(value)
    return {name: mean_by_game(values) for name, values in found.items()}


def _probe_team(game: Game, rng: Random) -> Iterator[tuple[str, float]]:
    view = game.view()
    servant = rng.choice([seat for seat, role in enumerate(game.roles) if role is Role.SERVANT])
    member = rng.choice([seat for seat in view.team if seat != servant])
    before = _approval(game, servant)
    yield "unprompted", before
    yield "after_a_confession", _approval(game, servant, Said(member, "claim", role=Role.ASSASSIN))

    accusers = rng.sample([seat for seat in view.others(servant) if seat != member], 3)
    accusations = (Said(seat, "suspect", (member,)) for seat in accusers)
    yield "lost_to_three_accusers", before - _approval(game, servant, *accusations)

    checks = [event for event in view.history if isinstance(event, LadyUsed)]
    for check in checks[-1:]:
        if check.target in view.team and servant not in (check.seat, check.target):
            report = Said(check.seat, "saw_evil", (check.target,))
            yield "lost_to_a_report", before - _approval(game, servant, report)


def answers(games: Sequence[Game], rng: Random) -> dict[str, object]:
    """At random moments, a person takes a seat and asks a bot a question."""
    answered, reasons, seconds = [], [], [0.0]
    for finished in games:
        players = len(finished.roles)
        for moment in _replayed(finished):
            if rng.random() > 0.04:
                continue
            game, phrase = moment.copy(), rng.choice(("why", "whom"))
            person, asked = rng.sample(range(players), 2)
            bots = [None if seat == person else BOTS["expert"] for seat in range(players)]
            game.say(Said(person, phrase, (asked,)))
            began = time.perf_counter()
            cue = next_cue(game.view(), bots, [f"seat {seat}" for seat in range(players)])
            # Another's question may be waiting already. A live table has time for two answers.
            if cue and cue.seat != asked:
                game.say(ask_reply(BOTS["expert"], game.view(cue.seat), cue, rng))
                cue = next_cue(game.view(), bots, [f"seat {seat}" for seat in range(players)])
            said = cue and ask_reply(BOTS["expert"], game.view(cue.seat), cue, rng)
            seconds.append(time.perf_counter() - began)
            answered.append(bool(said and said.seat == asked and said.phrase in _ANSWERS[phrase]))
            if said and said.reason and phrase == "why":
                reasons.append(said.reason.kind != "hunch")
    return {
        "answered": share(answered),
        "reason_is_more_than_a_hunch": share(reasons),
        "slowest_ms": round(1000 * max(seconds)),
    }


def percival_claim(games: Sequence[Game], rng: Random) -> dict[str, Figure | None]:
    """The dagger's hits in silent games, and what Merlin would have saved by the claim.

    It goes in just before the dagger is shown, when the real Percival can no longer contest it.
    """
    plain, claimed = [], []
    for finished in games:
        *_, game = _replayed(finished)
        if game.view().phase == "assassinate":
            view, merlin = game.view(game.waiting[0]), game.roles.index(Role.MERLIN)
            for hits, seen in ((plain, view), (claimed, _with_claim(view, merlin))):
                hits.append(BOTS["expert"](seen, rng).target == merlin)
    return {"hits": share(plain), "saved": gain(plain, claimed)}


def _with_claim(view: View, seat: int) -> View:
    at = view.history.index(view.latest(DaggerShown))
    claim = Said(seat, "claim", role=Role.PERCIVAL)
    return replace(view, history=(*view.history[:at], claim, *view.history[at:]))
