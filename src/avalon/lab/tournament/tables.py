"""A tournament's figures as rows of text, for the terminal and for the report."""

from avalon.engine import Role, Side
from avalon.lab.arena.results import Rate
from avalon.lab.arena.tables import Rows, belief_rows, share, usage_rows
from avalon.lab.tournament.standings import Agent, Standings
from avalon.text import Translator


def standing_rows(standings: Standings, t: Translator) -> Rows:
    sides = [t(f"tournament.wins.{side}") for side in Side]
    heading = ["", t("tournament.rating"), t("arena.games"), *sides, t("tournament.beats")]
    rows = [
        [
            agent.name,
            rating(agent),
            str(agent.games),
            *(_rate(agent.sides.get(side)) for side in Side),
            ", ".join(agent.beats) or "-",
        ]
        for agent in standings.agents
    ]
    return [heading, *rows]


def role_rows(standings: Standings, t: Translator) -> Rows:
    agents = standings.agents
    roles = [role for role in Role if any(role in agent.roles for agent in agents)]
    rows = [[agent.name, *(_rate(agent.roles.get(role)) for role in roles)] for agent in agents]
    return [["", *(t(f"role.{role}") for role in roles)], *rows]


def agents_belief_rows(standings: Standings, t: Translator) -> Rows:
    """Empty if no agent was probed."""
    beliefs = [(agent.name, agent.beliefs) for agent in standings.agents if agent.beliefs]
    return belief_rows(beliefs, t) if beliefs else []


def agents_usage_rows(standings: Standings, t: Translator) -> Rows:
    """Empty if no model played."""
    usages = [(agent.name, agent.usage) for agent in standings.agents if agent.usage]
    return usage_rows(usages, t) if usages else []


def rating(agent: Agent) -> str:
    return f"{agent.rating:.0f} ± {agent.interval[1] - agent.rating:.0f}"


def _rate(rate: Rate | None) -> str:
    return share(rate.win_rate, rate.interval) if rate else "-"
