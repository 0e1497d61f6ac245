"""Joining, claiming a name, losing a phone, and what a profile's changes do to a club."""

import re

from avalon.cli import main
from harness.clubs import ClubVisitor

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eli"]


def own_clubs(visitor):
    return [(club["name"], club["deleted"]) for club in visitor.profile.me().ok()["clubs"]]


def test_a_name_that_passes_for_anothers_is_refused(owner):
    assert owner.invited("ＡＮＡ").request("POST", "/members", {}).refusal[1] == "club_name_taken"


def test_a_name_with_no_profile_is_claimed_at_once_and_can_be_taken_back(owner):
    owner.enter(*NAMES)
    ben = owner.ids["Ben"]
    impostor = owner.invite("Mal", player=ben)
    assert impostor.id == ben
    owner.send("unclaim", player=ben)
    assert impostor.request("GET").status == 403
    assert owner.invite("Benjamin", player=ben).id == ben


def test_a_lost_phone_needs_an_admins_word_and_an_admins_needs_the_owners(owner):
    admin, lost = owner.invite("Ben"), owner.invite("Cy")
    ids = owner.ids
    for name in ("Ben", "Cy"):
        owner.send("make_admin", player=ids[name])
    new_phone = owner.invited("Cy")
    door = new_phone.request("POST", "/members", {"player": ids["Cy"]}).ok()
    assert (door["access"], door["waiting_as"]) == ("invited", "Cy")

    [claim] = admin.get()["claims"]
    assert admin.attempt("answer_claim", claim=claim["id"], agree=True).status == 403
    owner.send("answer_claim", claim=claim["id"], agree=True)
    assert (new_phone.id, new_phone.get()["rank"]) == (ids["Cy"], "admin")
    assert lost.request("GET").status == 403
    assert (own_clubs(new_phone), own_clubs(lost)) == ([("Camelot", False)], [])


def test_one_who_left_comes_back_and_one_who_was_removed_does_not(owner):
    ben = owner.invite("Ben")
    ben.key, ben_id = owner.get()["invitation"], ben.id
    ben.send("remove", player=ben_id)
    assert ben.request("POST", "/members", {}).ok()["access"] == "member"
    owner.send("remove", player=ben_id)
    for body in ({}, {"name": "Other"}, {"player": "1"}):
        assert ben.request("POST", "/members", body).refusal == (403, "removed_from_club")
    owner.send("remove", player=ben_id, removed=False)
    ben.request("POST", "/members", {}).ok()
    assert ben.id == ben_id
    assert owner.attempt("remove", player=owner.id).refusal[1] == "owner_must_stay"


def test_removing_a_name_that_never_played_deletes_it(owner):
    owner.enter(*NAMES)
    owner.send("add_player", name="Typo", check_in=True)
    for name in ("Typo", "Ben"):
        owner.send("remove", player=owner.ids[name])
    assert owner.ids.keys() == owner.scores().keys() == set(NAMES)
    assert owner.get("/night")["waiting"] == []


def test_a_member_claims_an_old_name_and_an_admin_can_undo_it(owner):
    owner.enter(*NAMES)
    member = owner.invite("Benjamin")
    ids = owner.ids
    assert (
        owner.attempt("merge", player=ids["Ben"], into=ids["Ana"]).refusal[1] == "played_together"
    )
    assert member.attempt("merge", player=ids["Ana"], into=member.id).status == 403
    member.send("merge", player=ids["Ben"], into=member.id)
    assert owner.scores().keys() == {*NAMES, "Benjamin"} - {"Ben"}
    assert len(owner.get(f"/results?player={member.id}")["results"]) == 1
    owner.send("merge", player=ids["Ben"])
    assert owner.scores().keys() == set(NAMES)


def test_a_profiles_new_name_follows_it_and_its_deletion_leaves_a_number(owner):
    ben = owner.invite("Ben")
    owner.enter(*NAMES)
    owner.profile.me("PATCH", body={"name": "Anna"}).ok()
    assert ben.scores()["Anna"] == (1, 1)
    owner.profile.me("DELETE").ok()
    assert ben.get()["rank"] == "owner"
    assert ben.scores()["#1"] == (1, 1)
    assert "Anna" not in str(ben.get("/export"))


def test_a_deleted_club_is_closed_until_its_owner_restores_it(owner):
    member, reader = owner.invite("Ben"), owner.reader()
    owner.enter(*NAMES)
    owner.send("delete")
    for visitor in (owner, member, reader):
        assert visitor.request("GET", "/ladder").refusal[1] == "club_deleted"
    assert member.attempt("check_in").refusal[1] == "club_deleted"
    assert (own_clubs(owner), own_clubs(member)) == ([("Camelot", True)], [])
    owner.send("restore")
    assert len(reader.scores()) == 5


def test_whoever_runs_the_server_can_hand_a_club_back(owner, server, capsys):
    assert main(["hand-back", owner.club.lower(), "--database", server.database]) == 0
    [secret] = re.findall(rf"/c/{owner.club}#owner=(\S+)", capsys.readouterr().out)
    profile, body = server.profile("Ana"), {"hand_back": secret}
    wrong_club = ClubVisitor(server, ClubVisitor.founder(server).club, profile)
    assert wrong_club.request("POST", "/members", body).refusal[1] == "link_used"
    heir = ClubVisitor(server, owner.club, profile)
    heir.request("POST", "/members", body).ok()
    assert (heir.id, heir.get()["rank"]) == ("1", "owner")
    assert owner.request("POST", "/members", body).refusal[1] == "link_used"
