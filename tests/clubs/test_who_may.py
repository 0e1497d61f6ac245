"""Who may use each route and each command."""

from typing import get_args, get_type_hints

import pytest

from avalon.clubs.commands import ClubRequest
from avalon.server.http.clubs import routes
from harness.clubs import ClubVisitor, made_up_sheet

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eli"]
RANKS = ["stranger", "reader", "invited", "member", "admin", "owner"]
# Each has no more standing than a stranger.
OUTSIDERS = ["nobody", "other club's owner", "other club's key", "removed", "left", "old key"]

FILE = {"file": "R29vZCxFdmlsLFdpbm5lcg=="}
ROUTES = {
    ("GET", "/door"): ("reader", None),
    ("GET", "/ladder"): ("reader", None),
    ("GET", "/players/{player}"): ("reader", None),
    ("GET", "/night"): ("invited", None),
    ("GET", ""): ("member", None),
    ("GET", "/results"): ("member", None),
    ("GET", "/results.csv"): ("member", None),
    ("POST", "/commands"): ("member", {"id": "1", "command": {"type": "check_in"}}),
    ("GET", "/export"): ("admin", None),
    ("POST", "/imports/preview"): ("admin", FILE),
    ("POST", "/imports"): ("admin", FILE),
    # It comes last, because it makes a member of the invited visitor.
    ("POST", "/members"): ("invited", {}),
}


def people_of(owner):
    server, club = owner.server, owner.club
    old_key = owner.invited("Old")
    owner.send("new_invitation")
    admin, removed, left = owner.invite("Ben"), owner.invite("Rem"), owner.invite("Lef")
    owner.send("make_admin", player=admin.id)
    owner.send("remove", player=removed.id)
    left.send("remove", player=left.id)
    other = ClubVisitor.founder(server)
    return {
        "nobody": ClubVisitor(server, club),
        "stranger": ClubVisitor(server, club, server.profile("Sam")),
        "other club's owner": ClubVisitor(server, club, other.profile),
        "other club's key": ClubVisitor(server, club, other.profile, other.get()["invitation"]),
        "removed": removed,
        "left": left,
        "old key": old_key,
        "reader": owner.reader(),
        "invited": owner.invited("Ivy"),
        "member": owner.invite("Cy"),
        "admin": admin,
        "owner": owner,
    }


def is_allowed(who, least):
    return who not in OUTSIDERS and RANKS.index(who) >= RANKS.index(least)


def test_each_route_is_open_from_its_rank_up(owner):
    served = {(route.method, route.path) for route in routes}
    listed = {(method, "/api/clubs/{club}" + path) for method, path in ROUTES}
    assert served - listed == {("POST", "/api/clubs"), ("GET", "/api/rooms/{code}/club")}

    people = people_of(owner)
    for (method, path), (least, body) in ROUTES.items():
        statuses = {
            who: visitor.request(method, path.format(player=1), body).status
            for who, visitor in people.items()
        }
        assert statuses == {who: 200 if is_allowed(who, least) else 403 for who in people}, path


def test_each_command_is_open_from_its_rank_up(owner):
    people = people_of(owner)
    member, admin = people["member"], people["admin"]
    owner.enter(*NAMES)
    ids, [result] = owner.ids, owner.results()
    days = {"first_day": "2025-01-01", "last_day": "2025-03-31"}
    corrected = owner.game(NAMES, winner="evil")
    commands = [
        ("admin", "configure", {"name": "Logres"}),
        ("admin", "set_season", {"name": "Spring", **days}),
        ("admin", "delete_season", {"season": "1"}),
        ("admin", "remove_table", {"room": "CFHJKM"}),
        ("member", "add_table", {"room": member.profile.host().code}),
        ("member", "add_player", {"name": "Fay"}),
        ("member", "rename", {"player": ids["Cy"], "name": "Cyril"}),
        ("admin", "rename", {"player": ids["Dev"], "name": "Devi"}),
        ("owner", "rename", {"player": ids["Ana"], "name": "Anna"}),
        ("member", "check_in", {}),
        *(("admin", "check_in", {"player": ids[name]}) for name in ("Ana", "Ben", "Dev", "Eli")),
        ("admin", "split", {"round": 0, "with_box": True}),
        ("member", "move", {"player": ids["Cy"], "table": 1}),
        ("admin", "move", {"player": ids["Dev"], "table": 1}),
        ("admin", "end_night", {}),
        ("member", "enter_result", {"game": corrected}),
        ("admin", "correct_result", {"result": result["id"], "game": corrected}),
        ("admin", "void_result", {"result": result["id"]}),
        ("admin", "undo_import", {"batch": "none"}),
        ("admin", "merge", {"player": ids["Lef"], "into": ids["Cy"]}),
        ("admin", "merge", {"player": ids["Lef"]}),
        ("admin", "unclaim", {"player": ids["Lef"]}),
        ("admin", "answer_claim", {"claim": 1, "agree": False}),
        ("admin", "remove", {"player": ids["Eli"]}),
        ("admin", "remove", {"player": ids["Eli"], "removed": False}),
        ("admin", "new_invitation", {}),
        ("owner", "make_admin", {"player": ids["Ben"]}),
        ("owner", "delete", {}),
        ("owner", "restore", {}),
        ("owner", "make_owner", {"player": ids["Ben"]}),
    ]
    kinds = get_args(get_type_hints(ClubRequest)["command"])
    assert {kind for _, kind, _ in commands} == {kind.__struct_config__.tag for kind in kinds}

    for least, kind, fields in commands:
        before = owner.request("GET", "/night").body
        for who, visitor in people.items():
            if not is_allowed(who, least):
                assert visitor.attempt(kind, **fields).status == 403, (who, kind)
        assert owner.request("GET", "/night").body == before, kind
        people[least].send(kind, **fields)
    assert (owner.get()["rank"], admin.get()["rank"]) == ("admin", "owner")


@pytest.mark.parametrize("kind", ["remove", "unclaim", "rename"])
def test_an_admin_has_no_power_over_another_or_the_owner(kind, owner):
    one, other = owner.invite("Ben"), owner.invite("Cy")
    for admin in (one, other):
        owner.send("make_admin", player=admin.id)
    for target in (other, owner):
        assert one.attempt(kind, player=target.id, name="X").refusal == (403, "club_owner_only")


def test_founding_needs_a_profile_and_a_name(server):
    assert server.request("POST", "/api/clubs", {"name": "C"}).refusal == (401, "no_profile")
    profile = server.profile("Ana")
    for name, code in ((" ", "name_empty"), ("x" * 41, "name_too_long")):
        assert profile.request("POST", "/api/clubs", {"name": name}).refusal == (400, code)


def test_only_a_rooms_members_learn_its_club(owner):
    host = owner.profile.host()
    assert host.request("GET", "/club").refusal == (404, "no_such_club")
    owner.send("add_table", room=host.code)
    assert host.invite("Gus").request("GET", "/club").ok() == {"name": "Camelot", "decks": []}
    assert owner.server.request("GET", f"/api/rooms/{host.code}/club").status == 401


def test_a_reader_is_given_no_key_no_room_and_no_name_off_the_ladder(owner):
    owner.upload(made_up_sheet(NAMES, 5)).ok()
    room = owner.profile.host().code
    owner.send("add_table", room=room)
    shy = owner.invite("Shy")
    reader = owner.reader()
    paths = ["/door", "/ladder", "/players/1", f"/players/{shy.id}"]
    seen = "".join(str(reader.get(path)) for path in paths)
    assert "Eli" in seen
    assert [secret for secret in (owner.get()["invitation"], room, "Shy") if secret in seen] == []

    owner.send("configure", open_standings=False)
    owner.send("configure", open_standings=True)
    assert reader.request("GET", "/ladder").refusal == (403, "club_link_ended")


def test_the_export_holds_no_key(owner):
    keys = owner.reader().key, owner.get()["invitation"]
    exported = str(owner.get("/export"))
    assert "Camelot" in exported
    assert [key for key in keys if key in exported] == []
