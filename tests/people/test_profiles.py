import json
from pathlib import Path

from harness.servers import Profile, Server
from tests.people.steps import sabotage
from tests.sockets import Socket


def test_a_profile_gets_the_same_member_on_any_device_whatever_the_rooms_state(server):
    party = server.friends().start()
    party[0].send("lock")
    again = party[2].profile.on_new_device().join(party[0].code, name="Anything")
    assert again.room == party[2].room
    assert again.profile.join(again.code).token == again.token


def test_a_recovery_code_is_read_as_people_type_it_and_only_the_latest_works(server):
    ana = server.profile("Ana")
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in ana.recovery.lower()).replace("－", "ー")
    for typed in (ana.recovery.lower().replace("-", " "), wide):
        assert server.request("POST", "/api/players/recover", {"recovery": typed}).ok()["key"]
    old, ana.recovery = ana.recovery, ana.me("POST", "/recovery").ok()["recovery"]
    assert ana.on_new_device().me().ok()["has_seen_recovery"]
    refusal = server.request("POST", "/api/players/recover", {"recovery": old}).refusal
    assert refusal == (401, "wrong_recovery_code")
    assert server.request("POST", "/api/players", {"name": " "}).refusal == (400, "name_empty")


def test_a_link_adds_one_device(server):
    ana = server.profile("Ana")
    link = ana.me("POST", "/links").ok()
    key = server.request("POST", "/api/players/recover", link).ok()["key"]
    assert len(Profile(server, "", key, "").me().ok()["devices"]) == 2
    assert server.request("POST", "/api/players/recover", link).refusal == (401, "link_used")


async def test_a_device_that_is_signed_out_loses_its_rooms_at_once(server, session):
    party = server.friends().start()
    lost, code = party[1], party[0].code
    guest = lost.profile.knock(code, lost.token, name="Guest").ok()["token"]
    link = lost.request("POST", "/links").ok()["link"]
    socket = await Socket.of(session, lost)
    kept = lost.profile.on_new_device()
    [device] = (each["id"] for each in kept.me().ok()["devices"] if not each["is_this_one"])
    assert party[0].profile.me("DELETE", f"/devices/{device}").status == 404

    kept.me("DELETE", f"/devices/{device}").ok()
    assert await socket.closed() == 4001
    assert lost.profile.knock(code).refusal == (401, "no_profile")
    assert server.request("GET", f"/api/rooms/{code}", token=guest).status == 401
    assert server.request("POST", f"/api/rooms/{code}/members", {"link": link}).status == 401
    assert kept.join(code).game["seat"] == 1


def test_results_span_rooms_and_say_who_drew_the_dagger(server):
    party = server.friends().start()
    roles = party.roles()
    decoy = roles.index("servant")
    party.play_until("assassinate")
    party.step(lambda _: {"target": decoy})
    other = server.party(["A", "B", "C", "D"])
    other.append(party[decoy].profile.join(other[0].code))
    other.start().play_until("over", sabotage)

    export = party[decoy].profile.me(path="/export").ok()
    standing = export["results"]["standing"]
    assert [game["room"] for game in export["results"]["games"]] == [other[0].code, party[0].code]
    assert (standing["games"]["of"], standing["drew_dagger"]) == (2, {"wins": 1, "of": 1})
    assert standing["endings"].keys() == {"good.quests", "evil.rejections"}
    for role, feat, wins in (("merlin", "stayed_hidden", 1), ("assassin", "found_merlin", 0)):
        results = party[roles.index(role)].profile.me(path="/results").ok()
        assert results["standing"][feat] == {"wins": wins, "of": 1}


def test_deleting_a_profile_takes_its_name_from_its_rooms_and_hands_them_on(server):
    party = server.friends(["Rumpelstiltskin", "B", "C", "D", "E"]).start()
    party[0].send("chat", text="guess my name")
    party.play_until("over")
    alone = party[0].profile.host()
    party[0].profile.me("DELETE").ok()

    assert party[0].request("GET").status == party[0].profile.me().status == 401
    assert alone.request("GET").status == 404
    assert party[1].room["rank"] == "owner"
    shown = [party[1].request("GET", path) for path in ("", "/history", "/history.jsonl")]
    shown.append(server.request("GET", f"/api/reviews/{party[1].room['review']}"))
    assert [b"Rumpel" in each.body or b"guess" in each.body for each in shown] == [False] * 4
    assert party[1].request("GET", "/history").ok()["games"][0]["names"][0] == "#1"


def test_the_cookie_is_closed_to_scripts_and_to_other_sites(server):
    made = server.request("POST", "/api/players", {"name": "Ana"})
    cookie, *attributes = made.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax"} <= set(attributes) and "Secure" not in attributes

    def status(method, **headers):
        return server.request(method, "/api/players/me", None, None, {"Cookie": cookie, **headers})

    assert status("GET").status == 200
    assert status("GET", **{"Sec-Fetch-Site": "cross-site"}).status == 401
    assert status("DELETE", Origin="http://other.invalid").refusal == (403, "wrong_origin")
    over_https = {"Origin": f"https://127.0.0.1:{server.port}"}
    made = server.request("POST", "/api/players", {"name": "Ana"}, headers=over_https)
    assert "Secure" in made.headers["Set-Cookie"]


def test_keys_and_codes_are_stored_hashed_and_guesses_are_limited(tmp_path):
    with Server(tmp_path / "avalon.db", limits=True) as server:
        ana = server.profile("Ana")
        member = ana.join(ana.host().code)
        link = ana.me("POST", "/links").ok()["link"]
        written = b"".join(file.read_bytes() for file in Path(tmp_path).glob("avalon.db*"))
        for secret in (ana.key, ana.recovery, ana.recovery.replace("-", ""), link, member.token):
            assert secret.encode() not in written

        def recover(code):
            body = json.dumps({"recovery": code}).encode()
            return server.request("POST", "/api/players/recover", body).status

        assert {recover(ana.recovery) for _ in range(12)} == {200}
        assert [recover("CFHJ" * 5) for _ in range(11)] == [401] * 10 + [429]
        assert recover(ana.recovery) == 429


def test_deleting_a_profile_takes_its_typed_words_out_of_earlier_games(server):
    party = server.friends().start()
    party[1].send("chat", text="my home address")
    party[2].send("chat", text="a line that stays")
    party.play_until("over")
    party.start()
    party[1].profile.me("DELETE").ok()
    export = party[0].request("GET", "/history.jsonl").body.decode()
    assert "a line that stays" in export
    assert "my home address" not in export
    assert "민수" not in export
