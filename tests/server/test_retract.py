"""Taking back a vote, as with the tiles on a table."""

from avalon.records import read_game
from tests.sockets import Socket


def at_the_vote(server):
    party = server.party().start()
    party.step()
    return party, party[0].game["turn"]


async def test_a_changed_vote_counts_and_nobody_else_is_sent_a_byte(own_server, session):
    party, turn = at_the_vote(own_server)
    party[0].send("vote", prompt=turn, approve=True)
    assert party[0].attempt("vote", prompt=turn, approve=False).refusal == (409, "already_moved")
    other = await Socket.of(session, party[1])
    before = party[1].room

    party[0].send("retract", prompt=turn)
    assert (party[0].game["answer"], party[0].game["prompt"]["id"]) == (None, turn)
    assert party[1].room == before
    party[0].send("vote", prompt=turn, approve=False)
    await other.settle()
    assert len(other.frames) == 1

    own_server.kill()
    own_server.start()
    party.step()
    assert party[0].game["history"][-1]["approvals"] == [1, 2, 3, 4]
    party.play_until("over")
    record = own_server.request("GET", f"/api/reviews/{party[0].room['review']}/record").ok()
    assert read_game(record).game.view().history[1].approvals == (1, 2, 3, 4)


def test_the_table_is_told_whom_it_waits_for_once_all_other_votes_are_in(server):
    party, turn = at_the_vote(server)
    party[0].send("vote", prompt=turn, approve=True)
    party[0].send("retract", prompt=turn)
    party.step(skip={0})
    assert party[1].game["waiting"] == [0]
    party[2].send("retract", prompt=turn)
    assert party[1].game["waiting"] == [0]


def test_only_a_vote_that_is_still_face_down_can_be_taken_back(server):
    party, turn = at_the_vote(server)
    party[0].send("retract", prompt=turn)
    assert party[0].invite("Onlooker").attempt("retract", prompt=turn).status == 403
    party.step()
    assert party[0].attempt("retract", prompt=turn).refusal == (409, "too_late")
    party[0].send("quest", prompt=turn + 1, success=True)
    assert party[0].attempt("retract", prompt=turn + 1).refusal == (409, "wrong_phase")
