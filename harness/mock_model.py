"""An OpenAI-compatible endpoint on loopback, which can be as bad as real ones are.

What it replies depends on the prompt alone, so a run against it can be repeated exactly.
`python -m harness.mock_model` serves it, and prints its address.
"""

import argparse
import asyncio
import json
import re
import threading
import time
import zlib
from collections import Counter
from random import Random
from typing import NamedTuple

from aiohttp import web

FAULTS = ("throttle", "stall", "drop", "crash")
RETRY_AFTER = 0.05
# For tests to give as OPENAI_API_KEY, and then to look for where it must not be.
KEY = "mock-key-never-to-be-kept"
_STALL_SECONDS = 30
_NONSENSE = (
    "",
    "As a language model, I cannot {",
    '{"type": "dance", "notes": "\\ud800"}',
    '{"type": "propose", "team": [99], "text": null}',
    "<think>I am Merlin, so",
)


class Request(NamedTuple):
    at: float
    body: dict
    authorization: str | None
    # "reply", a fault's name, or an HTTP status.
    outcome: str | int

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])


def sensible(prompt, rng):
    """A legal answer, taken from the forms that the prompt offers."""
    forms = [json.loads(form) for form in re.findall(r"^(\{.*?\})", prompt, re.MULTILINE)]
    form = forms[-1]
    if form.get("type") == "say":
        text = f"I suspect Player {rng.randrange(5)}, and would rather leave them off the team."
        form |= {"text": text, "notes": f"note {rng.randrange(10**6)}"}
    elif form.get("type") == "vote":
        form["approve"] = rng.random() < 0.65
    elif form.get("type") == "propose":
        form["team"] = rng.sample(range(5), len(form["team"]))
    elif "type" in form:
        form = rng.choice(forms)
    return f"Here is my answer.\n```json\n{json.dumps(form)}\n```"


class MockModel:
    """`faults` and `nonsense` are the shares of requests that fail, and of replies of no use.

    `script` may answer a request with a reply, a fault's name or an HTTP status. If it returns
    None, the request is dealt with as usual.
    """

    def __init__(self, *, delay=0.0, faults=0.0, nonsense=0.0, script=lambda body: None):
        self.delay = delay
        self.faults = faults
        self.nonsense = nonsense
        self.script = script
        self.retry_after = RETRY_AFTER
        self.requests = []
        self.in_flight = self.most_in_flight = 0
        self._tries = Counter()

    @property
    def replies(self):
        return [request for request in self.requests if request.outcome == "reply"]

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.01)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._wait(self._runner.setup())
        self._wait(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    def __exit__(self, *_):
        self._wait(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _complete(self, request):
        content = await request.read()
        body, digest = json.loads(content), zlib.crc32(content)
        self._tries[digest] += 1
        answer = self.script(body)
        if answer is None:
            answer = self._fault(Random(f"{digest} {self._tries[digest]}"))
        if answer is None:
            answer = self._reply(body, Random(digest))
        authorization = request.headers.get("Authorization")
        outcome = answer if isinstance(answer, int) or answer in FAULTS else "reply"
        self.requests.append(Request(time.monotonic(), body, authorization, outcome))

        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            await asyncio.sleep(_STALL_SECONDS if answer == "stall" else self.delay)
        finally:
            self.in_flight -= 1
        if outcome == "reply":
            usage = {"prompt_tokens": len(content) // 4, "completion_tokens": len(answer) // 4}
            message = {"role": "assistant", "content": answer}
            return web.json_response({"choices": [{"message": message}], "usage": usage})
        if outcome == "drop":
            request.transport.abort()
        status = outcome if isinstance(outcome, int) else {"throttle": 429}.get(outcome, 500)
        # Like some hosted endpoints, it quotes the key in its errors.
        error = {"error": {"message": f"No, for {authorization}"}}
        headers = {"Retry-After": str(self.retry_after)}
        return web.json_response(error, status=status, headers=headers)

    def _fault(self, rng):
        return rng.choice(FAULTS) if rng.random() < self.faults else None

    def _reply(self, body, rng):
        if rng.random() < self.nonsense:
            return rng.choice(_NONSENSE)
        return sensible(body["messages"][1]["content"], rng)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=0.0, help="seconds for each reply")
    parser.add_argument("--faults", type=float, default=0.0, help="the share of failed requests")
    parser.add_argument("--nonsense", type=float, default=0.0, help="the share of useless replies")
    with MockModel(**vars(parser.parse_args())) as mock:
        print(mock.url, flush=True)
        while True:
            time.sleep(1)
            mock.requests.clear()


if __name__ == "__main__":
    main()
