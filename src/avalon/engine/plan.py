"""The order of play. An optional rule is one file under `rules`, and its steps in these lists."""

from functools import lru_cache

from avalon.engine.rules import assassination, ending, lady, night, proposal, quest, targeting, vote
from avalon.engine.setup import Setup
from avalon.engine.state import Plan
from avalon.engine.step import Step

NIGHT: tuple[Step, ...] = (
    night.DealRoles(),
    night.CrownFirstLeader(),
    lady.PlaceLady(),
)

ROUND: tuple[Step, ...] = (
    lady.UseLady(),
    targeting.OpenTargets(),
    proposal.ProposeTeam(),
    vote.VoteOnTeam(),
    quest.PlayCards(),
    quest.RevealCards(),
)

# After the third success.
FINALE: tuple[Step, ...] = (
    assassination.ShowDagger(),
    assassination.NameMerlin(),
    ending.GoodPrevails(),
)


@lru_cache(maxsize=256)
def plan_for(setup: Setup) -> Plan:
    def in_play(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(step for step in steps if step.in_play(setup))

    return Plan(in_play(NIGHT), in_play(ROUND), in_play(FINALE))
