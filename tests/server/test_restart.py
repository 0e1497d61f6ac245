from harness.servers import eventually


def views(party):
    return [member.room | {"late": []} for member in party]


def test_a_game_goes_on_after_kill_9_in_every_phase(own_server):
    party = own_server.party().start(options={"lady": True})
    phases = set()
    while (phase := party[0].game["phase"]) != "over":
        if phase not in phases:
            phases.add(phase)
            if phase in ("vote", "quest"):
                party.step(skip={0})
            before = views(party)
            own_server.kill()
            own_server.start()
            assert views(party) == before
        party.step()
    assert phases == {"propose", "vote", "quest", "examine", "assassinate"}

    before = views(party)
    own_server.kill()
    own_server.start()
    assert views(party) == before


def test_a_command_id_is_remembered_across_a_kill(own_server):
    host = own_server.host()
    host.send("add_bot", id="once")
    own_server.kill()
    own_server.start()
    host.send("add_bot", id="once")
    assert len(host.room["seating"]) == 2


def test_bots_play_on_after_a_kill_with_nobody_asking(own_server):
    host = own_server.host()
    for _ in range(5):
        host.send("add_bot")
    host.send("sit", seated=False)
    host.send("start")
    own_server.kill()
    assert "game_ended" not in own_server.log.read_text()
    own_server.start()
    eventually(lambda: "game_ended" in own_server.log.read_text())
    assert host.game["winner"]
