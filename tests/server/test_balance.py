from harness.servers import eventually


def test_a_decks_balance_is_answered_at_once_and_grows_while_it_is_asked_for(server):
    party = server.party(["Ana", "Bo", "Cy", "Di", "Ed"])
    party[0].send("configure", roles=["merlin", "hitberon"])

    def balance():
        return party[1].request("GET", "/balance").ok()

    assert balance() == {"games": 0, "good_wins": 0, "seconds": 0, "is_final": False}
    eventually(lambda: balance()["games"], patience=120)

    party[0].send("configure", roles=["merlin", "merlin_pure"])
    assert party[1].request("GET", "/balance").refusal[1] == "two_merlins"
