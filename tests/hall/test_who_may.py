"""Who may use each of the hall's routes, and what they make of bad input."""

import pytest

from avalon.server.http.openapi.hall_operations import HALL_ROUTES
from harness.servers import Member
from tests.hall.steps import command_line, id_of, listed, new_operator, operator_link, tag_of

CALLERS = ("nobody", "stranger", "guest", "applicant", "member", "banned", "operator")
OK = 200
# The method, path and body, and the status that each caller gets. A guest has a token and no
# profile. A stranger, the banned player and the operator have a profile and no token.
ROUTES = [
    ("GET", "/api/hall/tables", None, (OK, OK, OK, OK, OK, OK, OK)),
    # Anyone may, but only with a WebSocket.
    ("GET", "/api/hall/socket", None, (400, 400, 400, 400, 400, 400, 400)),
    ("GET", "/api/hall/ladder", None, (OK, OK, OK, OK, OK, OK, OK)),
    ("GET", "/api/hall/me", None, (401, OK, 401, OK, OK, OK, OK)),
    ("POST", "/api/hall/quick-play", {"language": "en"}, (401, OK, 401, OK, OK, 403, OK)),
    ("DELETE", "/api/hall/blocks/{player}", None, (401, OK, 401, OK, OK, OK, OK)),
    ("GET", "/api/rooms/{code}/blocks", None, (401, 401, 403, 403, OK, 401, 401)),
    ("POST", "/api/rooms/{code}/blocks", {"member": 1}, (401, 401, 403, 403, OK, 401, 401)),
    (
        "POST",
        "/api/rooms/{code}/reports",
        {"member": 1, "complaint": "spam"},
        (401, 401, 403, 403, OK, 401, 401),
    ),
    ("POST", "/api/hall/operators", {"link": "guess"}, (401, 401, 401, 401, 401, 401, 401)),
    ("GET", "/api/hall/reports", None, (401, 403, 401, 403, 403, 403, OK)),
    ("DELETE", "/api/hall/reports/{report}", None, (401, 403, 401, 403, 403, 403, OK)),
    ("PUT", "/api/hall/sanctions/{player}", {"kind": "mute"}, (401, 403, 401, 403, 403, 403, OK)),
    ("DELETE", "/api/hall/sanctions/{player}", None, (401, 403, 401, 403, 403, 403, OK)),
]


@pytest.fixture(scope="module")
def scene(hall):
    host, member = hall.friends(["Ana", "Bo"])
    guest = host.invite("Guest")
    host.send("list", language="en")
    host.send("configure", approve_newcomers=True)
    applicant = hall.profile("Cy").join(host.code)
    banned, operator = hall.profile("Dev"), new_operator(hall)
    command_line(hall, "ban", tag_of(banned))
    member.request("POST", "/reports", {"member": 1, "complaint": "name"}).ok()
    [report] = operator.request("GET", "/api/hall/reports").ok()["reports"]
    callers = [
        *((hall, None), (hall.profile("Eli"), None), (hall, guest.token)),
        *((applicant.profile, applicant.token), (member.profile, member.token)),
        *((banned, None), (operator, None)),
    ]
    return callers, {"code": host.code, "player": id_of(host.profile), "report": report["id"]}


def test_every_route_is_in_the_table():
    assert {row[:2] for row in ROUTES} == {(route.method, route.path) for route in HALL_ROUTES}


def test_who_may_use_each_route(scene):
    callers, ids = scene
    for method, path, body, expected in ROUTES:
        answers = [each.request(method, path.format(**ids), body, token) for each, token in callers]
        got = dict(zip(CALLERS, (answer.status for answer in answers), strict=True))
        assert got == dict(zip(CALLERS, expected, strict=True)), (method, path)


def test_there_is_no_hall_unless_the_operator_turns_it_on(server):
    host = server.profile("Ana").host()
    assert server.request("GET", "/api/site").ok()["hall"] is False
    assert host.attempt("list", language="en").refusal == (404, "hall_off")
    for method, path, body, _ in ROUTES:
        address = path.format(code=host.code, player="x", report="x")
        assert host.profile.request(method, address, body, host.token).refusal == (404, "hall_off")


def test_a_listed_table_is_for_profiles(hall):
    guest_host = hall.host()
    assert guest_host.attempt("list", language="en").refusal == (403, "profile_needed")
    code = listed(hall)[0].code
    for body in ({"name": "Guest"}, {"screen": True}, {"name": "Bo", "returning": True}):
        answer = hall.request("POST", f"/api/rooms/{code}/members", body)
        assert answer.refusal == (403, "profile_needed")


def test_a_clubs_table_is_not_for_the_hall(hall):
    ana = hall.profile("Ana")
    club = ana.request("POST", "/api/clubs", {"name": "Camelot"}).ok()["id"]
    first, second = ana.host(), ana.host()
    second.send("list", language="en")
    commands = [
        {"id": room.code, "command": {"type": "add_table", "room": room.code}}
        for room in (first, second)
    ]
    answers = [ana.request("POST", f"/api/clubs/{club}/commands", each) for each in commands]
    assert (answers[0].status, answers[1].refusal) == (200, (409, "club_not_listable"))
    assert first.attempt("list", language="en").refusal == (409, "club_not_listable")


def test_an_operators_link_works_once(hall):
    body = {"link": operator_link(hall)}
    hall.profile("Ana").request("POST", "/api/hall/operators", body).ok()
    refused = hall.profile("Bo").request("POST", "/api/hall/operators", body)
    assert refused.refusal == (401, "link_used")


def test_bad_input_is_refused_with_its_cause(hall):
    operator, (ana, bo, _) = new_operator(hall), listed(hall)
    guest = Member(hall, ana.code, bo.profile.knock(ana.code, bo.token, name="Guest").ok()["token"])
    ana.send("add_bot")
    bot, sanction = ana.room["seating"][-1], f"/api/hall/sanctions/{id_of(bo.profile)}"
    spam, quick = {"complaint": "spam"}, "/api/hall/quick-play"
    cases = [
        (hall.request("GET", "/api/hall/tables?language=xx"), "invalid_request"),
        (ana.attempt("list", language="xx"), "invalid_request"),
        (ana.attempt("list", language="en", pace="never"), "invalid_request"),
        (operator.request("POST", quick, {}), "invalid_request"),
        (operator.request("POST", quick, {"language": "en", "name": "x" * 25}), "name_too_long"),
        (ana.request("POST", "/blocks", {"member": ana.id}), "not_oneself"),
        (ana.request("POST", "/blocks", {"member": guest.id}), "guest_not_blockable"),
        (ana.request("POST", "/blocks", {"member": bot}), "not_a_person"),
        (ana.request("POST", "/reports", {"member": ana.id, **spam}), "not_oneself"),
        (ana.request("POST", "/reports", {"member": bot, **spam}), "not_a_person"),
        (ana.request("POST", "/reports", {"member": 10**30, **spam}), "no_such_member"),
        (
            ana.request("POST", "/reports", {"member": 2, "note": "x" * 501, **spam}),
            "chat_too_long",
        ),
        (operator.request("PUT", sanction, {"kind": "ban", "days": 0}), "invalid_request"),
        (operator.request("PUT", sanction, {"kind": "exile"}), "invalid_request"),
        (operator.request("PUT", "/api/hall/sanctions/%00", {"kind": "ban"}), "not_in_hall"),
        (operator.request("DELETE", "/api/hall/reports/%00'"), "no_such_report"),
    ]
    assert [answer.refusal[1] for answer, _ in cases] == [code for _, code in cases]
