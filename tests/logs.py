"""Games of our own making, in the formats of other programs.

A game is a list of rounds. A round is a list of proposals, and a proposal is its leader, its team
and those who approve, each as a string of players' letters. Players sit in alphabetical order.
"""

# The second quest, which has both evil players, fails. The others succeed.
ROUNDS = [
    [("b", "bd", "bd"), ("c", "ac", "abc")],
    [("d", "cde", "cde")],
    [("e", "ae", "abcde")],
    [("a", "abc", "abc")],
]


def pro_avalon_log(rounds=ROUNDS, roles=None, **changes):
    """The site lists the players against the order of leading."""
    roles = roles or ["Merlin", "Resistance", "Resistance", "Assassin", "Spy"]
    players = dict(reversed(list(zip("abcdefghij", roles, strict=False))))

    def cell(name, leader, team, approvers):
        words = ["VHpicked"] * (name in team) + ["VHleader"] * (name == leader)
        return " ".join([*words, "VHapprove" if name in approvers else "VHreject"])

    return {
        "_id": "0123abcd",
        "timeGameFinished": "2021-02-03T04:05:06.000Z",
        "winningTeam": "Spy",
        "howTheGameWasWon": "Assassinated Merlin correctly.",
        "whoAssassinShot": "Merlin",
        "playerUsernamesOrdered": list(players),
        "botUsernames": [],
        "ladyChain": [],
        "ladyHistoryUsernames": [],
        "missionHistory": ["succeeded", "failed", "succeeded", "succeeded"],
        "numFailsHistory": [0, 1, 0, 0],
        "voteHistory": {
            name: [[cell(name, *proposal) for proposal in each] for each in rounds]
            for name in players
        },
        "playerRoles": {name: {"role": role} for name, role in players.items()},
    } | changes


def nlu_log(lines=None):
    """Each line is a speaker and their words, or else just the program's words."""
    roles = ["merlin", "servant-1", "percival", "servant-2", "assassin", "morgana"]
    said = [line if isinstance(line, tuple) else ("system", line) for line in lines or NLU_LINES]
    return {
        "users": {
            str(index): {"name": f"player-{index}", "role": role, "index": index}
            for index, role in enumerate(roles, 1)
        },
        "messages": {
            str(number): {"player": player, "msg": words}
            for number, (player, words) in enumerate(said, 1)
        },
        "beliefs": {},
    }


def nlu_proposal(leader, team):
    return f"player-{leader} proposed a party: " + ", ".join(f"player-{each}" for each in team)


def nlu_vote(approvers="123456"):
    votes = (f"player-{each}: {'yes' if each in approvers else 'no'}" for each in "123456")
    return "party vote outcome: " + ", ".join(votes)


NLU_LINES = [
    "game started!",
    nlu_proposal(2, "25"),
    ("player-1", "i don't trust player-5"),
    nlu_proposal(2, "21"),
    ("player-3", "that is better"),
    nlu_vote(),
    "vote succeeded! initiating quest vote!",
    "quest succeeded!",
    *(nlu_proposal(3, "356"), nlu_vote("356"), "vote failed!"),
    *(nlu_proposal(4, "456"), nlu_vote("2456"), "quest failed! "),
    *(nlu_proposal(5, "1234"), nlu_vote(), "quest succeeded!"),
    *(nlu_proposal(6, "123"), nlu_vote(), "quest succeeded!"),
    "good won for now, but the assassin...",
    "the assassin dind't find merlin, thus the forces of good win!",
]

MODELS = dict(zip("abcdefg", ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"], strict=False))


def model_log(rounds=ROUNDS, roles=None, failers=("", "d", "", ""), **changes):
    """A proposal whose approvers are None goes without a vote."""
    roles = roles or ["merlin", "good", "good", "assassin", "evil"]
    players = list(MODELS)[: len(roles)]

    def proposal(leader, team, approvers):
        voters = [] if approvers is None else players
        votes = {MODELS[each]: "approve" if each in approvers else "reject" for each in voters}
        is_approved = approvers is None or 2 * len(approvers) > len(players)
        return {
            "leader": MODELS[leader],
            "team_members": [MODELS[each] for each in team],
            "reasoning": "These seem safest.",
            "votes": [
                {"player": name, "vote": vote, "comment": "A private thought."}
                for name, vote in votes.items()
            ],
            "vote_result": "approved" if is_approved else "rejected",
        }

    def mission(proposals, failed):
        cards = {MODELS[each]: "fail" if each in failed else "success" for each in proposals[-1][1]}
        return {
            "proposals": [proposal(*each) for each in proposals],
            "discussion": [{"player": "Ada", "content": "I suspect Di."}],
            "quest_actions": [{"player": name, "action": card} for name, card in cards.items()],
            "mission_result": "fail" if failed else "success",
            "fail_count": len(failed),
        }

    return {
        "game_id": "game_1",
        "players": [
            {"name": MODELS[each], "role": role} for each, role in zip(players, roles, strict=True)
        ],
        "missions": [mission(*each) for each in zip(rounds, failers, strict=True)],
        "winner": "evil",
        "assassin_phase": {
            "assassin": "Di",
            "evil_discussion": [{"player": "Ed", "content": "Ada is Merlin."}],
            "guess": "Ada",
        },
    } | changes
