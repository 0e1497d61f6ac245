"""Steps that the hall's tests share."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout

from avalon.cli import main
from harness.servers import Member, eventually


def command_line(server, *arguments):
    """The exit status of `avalon hall`, and all that it printed."""
    printed = io.StringIO()
    # It starts an event loop, which it cannot do in the thread of an async test.
    with redirect_stdout(printed), redirect_stderr(printed), ThreadPoolExecutor(1) as pool:
        status = pool.submit(main, ["hall", *arguments, "--database", server.database]).result()
    return status, printed.getvalue()


def operator_link(server):
    return command_line(server, "invite")[1].split("#operator=")[1].strip()


def new_operator(server):
    operator = server.profile("Operator")
    operator.request("POST", "/api/hall/operators", {"link": operator_link(server)}).ok()
    return operator


def id_of(profile):
    return profile.request("GET", "/api/hall/me").ok()["id"]


def tag_of(profile):
    return f"@{id_of(profile)[:8]}"


def listed(server, names=("Ana", "Bo", "Cy"), **listing):
    party = server.friends(names)
    party[0].send("list", **{"language": "en"} | listing)
    return party


def tables(server, query=""):
    shown = server.request("GET", f"/api/hall/tables{query}").ok()["tables"]
    return {table["code"]: table for table in shown}


def shown(server, code, **expected):
    """Wait until the hall shows the table like this."""
    return eventually(
        lambda: (table := tables(server).get(code)) and table == table | expected and table
    )


def quick_play(profile, language="en", server=None):
    server = server or profile.server
    body, key = {"language": language}, {"Avalon-Player": profile.key}
    seat = server.request("POST", "/api/hall/quick-play", body, headers=key).ok()
    return Member(server, seat["code"], seat["token"], profile)
