"""The order of play. An optional rule is one file under `rules`, and its steps in these lists."""

from functools import lru_cache

from avalon.engine.rules import (
    assassination,
    cleric,
    ending,
    excalibur,
    lady,
    lancelot,
    lovers,
    night,
    no_fifth_vote,
    proposal,
    quest,
    revealer,
    secret_votes,
    show_evil,
    targeting,
    trapper,
    untrustworthy,
    vote,
)
from avalon.engine.rules.plot import charge, dealing, kept
from avalon.engine.setup import Setup
from avalon.engine.state import Plan
from avalon.engine.step import Step

NIGHT: tuple[Step, ...] = (
    night.DealRoles(),
    night.CrownFirstLeader(),
    lady.PlaceLady(),
    trapper.EnlargeTeams(),
    lancelot.LayLoyalty(),
    cleric.CheckFirstLeader(),
)

ROUND: tuple[Step, ...] = (
    revealer.Reveal(),
    lancelot.TurnLoyalty(),
    lady.UseLady(),
    targeting.OpenTargets(),
    kept.AskHolders(kept.MayLead),
    dealing.DrawPlot(),
    proposal.ProposeTeam(),
    excalibur.HandOver(),
    no_fifth_vote.WaiveVote(),
    charge.VoteOpenly(),
    vote.VoteOnTeam(),
    secret_votes.VoteInSecret(),
    kept.AskHolders(kept.MayCancel),
    vote.SendTeam(),
    kept.AskHolders(kept.MayExpose),
    quest.PlayCards(),
    kept.ShowFaceUpCards(),
    excalibur.Wield(),
    kept.AskHolders(kept.MayAmbush),
    trapper.SetTrap(),
    quest.RevealCards(),
)

# After the third success.
FINALE: tuple[Step, ...] = (
    assassination.ShowDagger(),
    show_evil.ShowEvil(),
    untrustworthy.GuessServant(),
    assassination.NameMerlin(),
    lovers.NameMerlinOrLovers(),
    ending.GoodPrevails(),
)


@lru_cache(maxsize=256)
def plan_for(setup: Setup) -> Plan:
    def in_play(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        chosen = [step for step in steps if step.in_play(setup)]
        replaced = {step.replaces for step in chosen}
        return tuple(step for step in chosen if type(step) not in replaced)

    steps = in_play(ROUND)
    retry = tuple(step for step in steps if not step.once_a_round)
    return Plan(in_play(NIGHT), steps, retry, in_play(FINALE))
