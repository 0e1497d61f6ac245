"""A club night on one server, and on two nodes."""

from concurrent.futures import ThreadPoolExecutor

from harness.clubs import ClubVisitor, made_up_sheet
from harness.servers import Party
from tests.people.steps import play_out, sabotage

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"]


def gathered(owner, names=NAMES):
    people = {"Ana": owner} | {name: owner.invite(name) for name in names[1:]}
    for person in people.values():
        person.send("check_in")
    return people


def names_at(table):
    return [player["name"] for player in table["players"]]


def seated(table, people):
    """Each walks into the table's room by their profile. The host comes first."""
    members = [people[name].profile.join(table["room"]) for name in names_at(table)]
    return Party(sorted(members, key=lambda member: member.id != member.room["host"]))


def test_a_night_of_two_rounds(owner):
    people = gathered(owner)
    owner.send("split", round=0, tables=2)
    first = owner.get("/night")["tables"]
    assert sorted(names_at(first[0]) + names_at(first[1])) == NAMES
    parties = [seated(table, people).start() for table in first]
    assert [len(party[0].room["seating"]) for party in parties] == [5, 5]
    assert owner.attempt("split", round=1).refusal[1] == "too_few_present"

    for party in parties:
        play_out(party, sabotage)
    assert {name: games for name, (_, games) in owner.scores().items()} == dict.fromkeys(NAMES, 1)
    assert owner.attempt("split", round=0).refusal[1] == "already_split"
    owner.send("split", round=1, tables=2)
    for before, table in zip(first, owner.get("/night")["tables"], strict=True):
        assert table["room"] == before["room"]
        assert len({*names_at(table)} & {*names_at(before)}) in (2, 3)
        room = seated(table, people)[0].room
        assert sorted(member["name"] for member in room["members"]) == sorted(names_at(table))
        assert len(room["seating"]) == 5


def test_a_table_in_play_is_left_alone(owner):
    people = gathered(owner)
    owner.send("split", round=0, tables=2)
    playing = owner.get("/night")["tables"][0]
    party = seated(playing, people).start()
    owner.invite("Late").send("check_in")
    owner.send("split", round=1)
    same, other = owner.get("/night")["tables"]
    assert (names_at(same), same["is_running"]) == (names_at(playing), True)
    assert (len(other["players"]), other["round"]) == (6, 2)
    assert party[0].game["phase"] == "propose"


def test_latecomers_and_leavers_change_a_tables_seats(owner):
    people = gathered(owner, NAMES[:5])
    owner.send("split", round=0)
    [table] = owner.get("/night")["tables"]
    host = seated(table, people)[0]
    late = owner.invite("Late")
    late.send("move", player=late.id, table=1)
    people["Ben"].send("check_in", present=False)
    assert {member["name"] for member in host.room["members"]} == {*NAMES[:5], "Late"} - {"Ben"}
    assert len(host.room["seating"]) == 5


def test_someone_with_no_phone_plays_on_the_hosts(owner):
    people = gathered(owner, NAMES[:4])
    owner.send("add_player", name="Gran", check_in=True)
    owner.send("split", round=0)
    [table] = owner.get("/night")["tables"]
    [token] = owner.profile.knock(table["room"]).ok()["guests"]
    party = Party(person.profile.join(table["room"]) for person in people.values())
    party.append(type(party[0])(owner.server, table["room"], token))
    play_out(party.start(), sabotage)
    assert owner.scores().keys() == {*NAMES[:4], "Gran"}


def test_a_table_whose_room_was_deleted_gets_another(owner):
    people = gathered(owner, NAMES[:5])
    owner.send("split", round=0)
    [table] = owner.get("/night")["tables"]
    seated(table, people)[0].request("DELETE").ok()
    owner.send("split", round=1)
    assert owner.get("/night")["tables"][0]["room"] not in (None, table["room"])


def test_a_former_owner_does_not_own_the_next_rounds_rooms(owner):
    people = gathered(owner, NAMES[:5])
    owner.send("split", round=0)
    owner.send("make_owner", player=people["Ben"].id)
    owner.send("split", round=1)
    [table] = owner.get("/night")["tables"]
    ranks = [people[name].profile.join(table["room"]).room["rank"] for name in ("Ana", "Ben", "Cy")]
    assert ranks == ["admin", "owner", None]


def test_tables_with_the_box_need_no_room(owner):
    gathered(owner)
    owner.send("split", round=0, tables=2, with_box=True, balanced=True)
    assert [table["room"] for table in owner.get("/night")["tables"]] == [None, None]
    assert owner.get()["tables"] == []
    assert owner.attempt("split", round=1, tables=3).refusal[1] == "table_count"
    owner.send("end_night")
    assert owner.get("/night")["began_at"] is None


def test_two_nodes_lose_no_change_and_make_none_twice(nodes):
    owner = ClubVisitor.founder(nodes[0])
    people = {"Ana": owner} | {name: owner.invite(name) for name in NAMES[1:]}
    spread = [person.via(nodes[number % 2]) for number, person in enumerate(people.values())]
    both = [owner.via(node) for node in nodes]
    game, sheet = owner.game(NAMES[:5]), made_up_sheet(NAMES, 20)

    with ThreadPoolExecutor(10) as pool:

        def at_once(visitors, act):
            return sorted(answer.status for answer in pool.map(act, visitors))

        assert at_once(spread, lambda each: each.attempt("check_in")) == [200] * 10
        assert at_once(spread, lambda each: each.attempt("enter_result", game=game)) == [200] * 10
        assert at_once(both, lambda each: each.upload(sheet)) == [200, 200]
        assert at_once(both, lambda each: each.attempt("split", round=0, tables=2)) == [200, 409]
        for table in both[1].get("/night")["tables"]:
            play_out(seated(table, people).start(), sabotage)
        assert at_once(spread, lambda each: each.request("GET", "/ladder")) == [200] * 10

    assert both[1].get("/ladder")["ladder"]["good"]["of"] == 10 + 20 + 2
    both[0].send("void_result", result=owner.results()[0]["id"])
    rungs = both[0].rungs()
    nodes[0].kill()
    assert both[1].rungs() == rungs
    assert both[1].get("/ladder")["ladder"]["good"]["of"] == 31
