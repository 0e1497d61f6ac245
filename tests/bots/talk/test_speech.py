"""What bots say, and that they keep to it."""

from itertools import pairwise
from random import Random

import pytest

from avalon import Assassinate, Game, Role, Said, Vote
from avalon.bots import BOTS
from avalon.bots.learned.bot import EXPERT
from avalon.bots.learned.seat_features import SeatFeatures
from avalon.bots.running import ask_afterword, ask_reply
from avalon.bots.talk import Cue
from avalon.bots.talk.cover import Cover
from avalon.bots.talk.reasons import reasons_about
from avalon.engine import TalkReason
from avalon.engine.frozen import replace
from avalon.engine.history import proposals_of
from avalon.engine.talk import phrases_in, true_reasons
from avalon.lab.arena.table import play_out
from tests.add_on_twins import add_on_twins
from tests.bots.asking import choices
from tests.bots.talk.tables import PERCIVAL_TABLE, converse, cue_at, quest, replies
from tests.tables import FIVE, propose, reject, table, vote
from tests.twins import twins

IS_FAVOURABLE = {"trust": True, "for_team": True, "suspect": False, "against_team": False}
TRAINED = pytest.mark.parametrize("bot", ["humanlike", "expert"])


def asked(game, seat, phrase="why", by=4, bot="expert", **more):
    question = Said(by, phrase, (seat,), **more)
    game.say(question)
    return replies(game, Cue(seat, phrase, heard=question), bot=bot)


@pytest.fixture(scope="module", params=["humanlike", "expert"])
def played(request):
    games = []
    for seed, players in enumerate([5, 5, 5, 7, 7, 10]):
        game = Game(players, roles=["merlin", "percival", "morgana", "assassin"], seed=seed)
        rngs = [Random(seed)] * players
        play_out(game, [BOTS[request.param]] * players, rngs, rngs)
        games.append(game)
    return games


def test_a_table_of_bots_talks_without_flooding(played):
    for game in played:
        lines = [said for _, said in phrases_in(game.view().history)]
        assert 18 <= len(lines) <= 90
        assert sum(said.reason is not None for said in lines) > len(lines) / 3
        assert all(one != other for one, other in pairwise(lines))


def test_they_seldom_vote_against_their_word(played):
    words = broken = 0
    for view in (game.view() for game in played):
        words += sum(said.phrase.endswith("_team") for _, said in phrases_in(view.history))
        for seat in range(view.players):
            broken += sum(r.kind == "voted_against_word" for r in true_reasons(view, seat, seat))
    assert broken < words / 10


def test_a_leader_mostly_proposes_the_team_that_it_last_floated(played):
    kept = []
    for view in (game.view() for game in played):
        floats = [(at, said) for at, said in phrases_in(view.history) if said.phrase == "team"]
        for proposal in proposals_of(view)[:6]:
            last = [said for at, said in floats if at < proposal.made_at][-1]
            kept.append((last.seat, last.seats) == (proposal.leader, proposal.team))
    assert sum(kept) > 0.85 * len(kept)


@TRAINED
def test_a_leader_takes_a_fair_swap_but_not_one_for_a_known_traitor(bot):
    def outcomes(game, floated, swap):
        game = game.copy()
        game.say(Said(game.view().leader, "team", floated))
        converse(game, people=[swap.seat], bot=bot, level="little")
        game.say(swap)
        cue = cue_at(game, [swap.seat], bot=bot)
        assert (cue.seat, cue.occasion) == (game.view().leader, "advice")
        return game, replies(game, cue, bot=bot)

    game, said = outcomes(table(leader=1), (1, 3), Said(2, "swap", (3, 2)))
    changed = Said(1, "team", (1, 2))
    assert said[changed] > 15
    game.say(changed)
    assert {move.team for move in choices(bot, game, 1)} == {(1, 2)}

    game = table()
    quest(game, [1, 3], failed_by=[3])
    _, said = outcomes(game, (0, 1, 2), Said(4, "swap", (2, 3)))
    assert said.keys() == {Said(1, "disagree", (4,), reason=TalkReason("on_failed_quest", 3, 1))}


@pytest.mark.parametrize("bot", ["naive", "humanlike", "expert"])
def test_asked_why_it_rejected_it_cites_the_failed_quest(bot):
    game = table()
    quest(game, [1, 3], failed_by=[3])
    propose(game, [1, 2, 3])
    vote(game, [3])
    reason = TalkReason("on_failed_quest", 3, quest=1)
    assert asked(game, 1, bot=bot).keys() == {Said(1, "suspect", (3,), reason=reason)}


def test_a_vote_is_explained_without_hindsight():
    game = table()
    propose(game, [0, 3])
    vote(game, [0, 3, 4])
    for seat in game.waiting:
        game.play(seat, game.view(seat).prompt.moves()[-1])
    [answer] = asked(game, 1, reason=TalkReason("rejected", 1, proposal=1))
    assert answer.reason == TalkReason("not_on_team", proposal=1)


def test_what_was_said_is_the_reason_when_it_weighed_most():
    game = table()
    propose(game, [1, 4])
    game.say(Said(4, "claim", role=Role.ASSASSIN))
    vote(game, ())
    [answer] = asked(game, 1, by=2)
    assert answer.reason == TalkReason("claimed", 4, role=Role.ASSASSIN)


def test_a_seat_gives_the_same_reasons_and_suspects_whatever_its_role():
    answers = []
    for roles in (
        FIVE,
        "servant servant merlin assassin minion",
        "minion servant merlin assassin servant",
    ):
        game = table(roles)
        quest(game, [1, 3], failed_by=[3])
        propose(game, [1, 2, 4])
        vote(game, [1, 2])
        answers.append((asked(game, 0).keys(), asked(game, 0, "whom").keys()))
    assert answers[0] == answers[1] == answers[2]
    assert {said.seats for said in answers[0][1]} <= {(1,), (3,)}


def claims_after(game, claim, seat):
    game.say(claim)
    said = replies(game, Cue(seat, "claim", heard=claim), draws=100)
    return sum(count for each, count in said.items() if each.role is Role.PERCIVAL)


def test_percival_contests_a_claim_that_looks_like_morganas_but_not_one_like_merlins():
    def game():
        game = table(PERCIVAL_TABLE)
        quest(game, [1, 4], failed_by=[4])
        return game

    assert claims_after(game(), Said(4, "claim", role=Role.PERCIVAL), seat=1) == 100
    assert claims_after(game(), Said(0, "claim", role=Role.PERCIVAL), seat=1) == 0
    assert claims_after(game(), Said(4, "claim", role=Role.PERCIVAL), seat=2) == 0
    assert 0 < claims_after(game(), Said(1, "claim", role=Role.PERCIVAL), seat=4) < 100


def test_accused_it_defends_itself_and_morgana_may_claim_to_be_percival():
    game, accusation = table(PERCIVAL_TABLE), Said(0, "suspect", (2, 4))
    quest(game, [1, 3], failed_by=[3])
    game.say(accusation)
    servant, morgana = (replies(game, Cue(seat, "accused", heard=accusation)) for seat in (2, 4))
    assert {said.phrase for said in servant} <= {"i_am_good", "disagree", "why", "suspect"}
    assert Said(4, "claim", role=Role.PERCIVAL) in morgana


def test_the_good_all_mislead_the_dagger_in_the_same_way():
    spoken = []
    for roles in (PERCIVAL_TABLE, "servant merlin percival assassin morgana"):
        game = table(roles)
        for team in ([0, 1], [0, 1, 2], [0, 1]):
            quest(game, team)
        spoken.append([replies(game, Cue(seat, "dagger")) for seat in range(3)])
    assert spoken[0] == spoken[1]


def test_afterwards_each_says_what_it_believed():
    game = table()
    quest(game, [1, 3], failed_by=[3])
    for team in ([0, 1, 2], [0, 1], [0, 1, 2]):
        quest(game, team)
    game.play(3, Assassinate(2))
    words = [ask_afterword(BOTS["expert"], game.view(seat)) for seat in range(5)]
    assert (words[0].kind, words[0].seats) == ("knew", (3, 4))
    assert (words[1].kind, words[1].seats) == ("suspected", (3, 4))
    assert (words[3].kind, words[3].seats) == ("missed_merlin", (2,))
    assert ask_afterword(BOTS["logic"], game.view(0)) is None


def test_it_keeps_its_word_until_it_hears_something_that_matters():
    game = table()
    propose(game, [0, 3])
    game.say(Said(1, "for_team"))
    assert choices("expert", game, 1).keys() == {Vote(True)}
    game.say(Said(3, "claim", role=Role.ASSASSIN))
    assert choices("expert", game, 1).keys() == {Vote(False)}


def test_evil_is_not_bound_by_backing_a_fifth_team():
    game = table()
    for _ in range(4):
        reject(game)
    propose(game, [1, 2])
    game.say(Said(3, "for_team"))
    features = SeatFeatures(game.view(3), EXPERT.network)
    assert 0 < EXPERT.intended_approval(features) == EXPERT.approval(features) < 1


def test_a_reason_points_the_same_way_as_its_claim(played):
    checked = 0
    for view in (game.view() for game in played):
        for at, said in phrases_in(view.history):
            reason = said.reason
            if said.phrase not in IS_FAVOURABLE or not reason or reason.seat is None:
                continue
            checked += 1
            proposals = proposals_of(replace(view, history=view.history[:at]))
            if reason.kind in ("proposed", "approved", "rejected"):
                went_well = proposals[reason.proposal - 1].ended.result == "success"
                is_praise = went_well == (reason.kind != "rejected")
            elif reason.kind == "vouched":
                # It is praise for the one vouched for, and may be blame for the one who vouched.
                continue
            else:
                is_praise = reason.kind in ("on_successful_quest", "reported_good")
            assert is_praise == IS_FAVOURABLE[said.phrase], said
    assert checked > 30


def test_a_success_is_no_reason_to_trust_whoever_has_failed_since():
    def reasons_to_trust():
        return reasons_about(Cover(game.view(), 0, EXPERT.network, listens=True), 1, against=False)

    game = table()
    quest(game, [1, 3])
    assert reasons_to_trust() == [TalkReason("on_successful_quest", 1, quest=1)]
    quest(game, [1, 2, 3], failed_by=[3])
    assert reasons_to_trust() == []


def test_it_neither_floats_nor_praises_a_team_with_someone_it_has_just_accused():
    game = table(leader=1)
    game.say(Said(1, "suspect", (3,)))
    floated = replies(game, Cue(1, "float"))
    assert sum(count for said, count in floated.items() if 3 in said.seats) <= 1

    game.say(Said(2, "suspect", (1,)))
    propose(game, [1, 2])
    assert {said.phrase for said in replies(game, Cue(2, "vote"))} <= {"unsure", "against_team"}


def test_a_leader_with_nothing_to_go_on_speaks_for_its_pick():
    game = table()
    propose(game, [0, 2])
    assert asked(game, 0).keys() == {Said(0, "trust", (2,), reason=TalkReason("hunch"))}


def test_whoever_led_a_rejected_team_is_told_about_that_vote_first():
    game = table()
    propose(game, [0, 3])
    vote(game, [0, 3])
    propose(game, [1, 2])
    [first] = asked(game, 1, by=0)
    assert first.reason == TalkReason("not_on_team", proposal=1)
    game.say(first)
    assert {said.seats for said in asked(game, 1, by=0)} == {(2,)}


def test_why_is_about_its_objection_to_the_team_at_hand_and_not_an_older_vote():
    game, left_out = table(), TalkReason("not_on_team")
    quest(game, [0, 2])
    game.say(Said(1, "team", (0, 1, 3)))
    game.say(Said(2, "swap", (3, 2), reason=left_out))
    propose(game, [0, 1, 3])
    assert {said.reason for said in asked(game, 2)} == {left_out}


def speech_of(script, viewer, bot):
    """All that one seat says on every kind of occasion, while the others keep to a script."""
    game, said = Game.from_deal(script.deal, script.options), []
    people = game.view().others(viewer)
    prompts = [("why", (viewer,)), ("whom", (viewer,)), ("suspect", (viewer,)), ("for_team", ())]
    for number, (seat, move) in enumerate(script.moves):
        if number % 7 == 0:
            game.say(Said(people[0], *prompts[number // 7 % len(prompts)]))
        while cue := cue_at(game, people, bot=bot):
            said.append((number, ask_reply(BOTS[bot], game.view(viewer), cue, Random(number))))
            game.say(said[-1][1])
        game.play(seat, move)
    return said


@TRAINED
@pytest.mark.parametrize(
    ("make", "seed"),
    [*((twins, seed) for seed in range(1, 9)), (add_on_twins, 1), (add_on_twins, 9)],
)
def test_it_says_the_same_at_the_same_moments_in_twin_games(bot, make, seed):
    one, other, viewer = make(seed)
    assert speech_of(one, viewer, bot) == speech_of(other, viewer, bot) != []


def test_whoever_it_has_accused_is_told_about_that_before_the_team():
    game = table(leader=2)
    game.say(Said(1, "suspect", (0,), reason=TalkReason("hunch")))
    propose(game, [2, 3])
    game.say(Said(1, "against_team", reason=TalkReason("not_on_team")))
    [first] = asked(game, 1, by=0)
    assert first == Said(1, "explain", reason=TalkReason("hunch"))
    game.say(first)
    assert {said.reason.kind for said in asked(game, 1, by=0)} <= {"not_on_team", "unknown"}
