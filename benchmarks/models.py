"""How near the arena comes to the time that its calls to a model need by themselves.

The model is the mock, in a process of its own. The calls alone need their number, times the
mock's delay, over the calls in flight. The arena's time is the whole command's, start-up included.
"""

import argparse
import json
import resource
import subprocess
import sys
import time

_DELAY = 0.2


def measure(games: int, concurrency: int, others: str, url: str) -> dict[str, float]:
    command = [sys.executable, "-m", "avalon", "arena", "--bot", "model=mock", "--others", others]
    command += ["--games", str(games), "--concurrency", str(concurrency), "--discussion", "1"]
    command += ["--seed", "1", "--model-url", url, "--json"]
    began = time.perf_counter()
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    seconds = time.perf_counter() - began
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    calls = json.loads(printed)["usage"]["calls"]
    needed = calls * _DELAY / concurrency
    return {
        "calls": calls,
        "seconds": round(seconds, 1),
        "seconds_of_calls_alone": round(needed, 1),
        "ratio": round(seconds / needed, 2),
        "cpu_seconds": round(used.ru_utime + used.ru_stime, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--concurrency", type=int, default=32)
    parser.add_argument("--others", default="model=mock", help="the bot in the other four seats")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    command = [sys.executable, "-m", "harness.mock_model", "--delay", str(_DELAY)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as mock:
        assert mock.stdout
        try:
            url = mock.stdout.readline().strip()
            figures = measure(options.games, options.concurrency, options.others, url)
        finally:
            mock.kill()
    if options.json:
        print(json.dumps(figures))
    else:
        print(*(f"{name}: {figure}" for name, figure in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
