"""Chat completions from an OpenAI-compatible endpoint, by the official client."""

import os
import time
from typing import Literal, TypedDict

import msgspec

from avalon.bots.models.settings import ModelSettings
from avalon.engine import AvalonError

# Local servers want no key, but the client will not start without one.
_NO_KEY = "none"
# A shorter key is a placeholder, such as "ollama", and may well be a word of an honest reply.
_SHORTEST_SECRET = 8
_MOST_ERROR_CHARACTERS = 300
# The endpoint is there and knows us, but will not take this prompt. Mostly it is too long.
_ABOUT_THE_PROMPT = (400, 413, 422)


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Completion(msgspec.Struct, frozen=True):
    text: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    # Whether it came from a cache, and so cost nothing.
    cached: bool = False
    # Why the endpoint would not take the prompt. There is no text then.
    refusal: str | None = None


class EndpointError(AvalonError):
    """The endpoint gave no completion, even after the retries."""

    # Its HTTP status, if it answered at all.
    status: int | None = None


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Response(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class Endpoint:
    def __init__(self, settings: ModelSettings) -> None:
        address = settings.address()
        try:
            import openai
        except ImportError:
            message = 'Language models need an extra: pip install "avalon-table[llm]"'
            raise AvalonError("missing_extra", message) from None
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise AvalonError("invalid_model", "OPENAI_API_KEY holds a character that no key has.")
        self._options = settings.options
        # The client backs off by itself, and waits as long as Retry-After says, up to two minutes.
        self._client = openai.AsyncOpenAI(
            base_url=address,
            api_key=self._key or _NO_KEY,
            timeout=settings.timeout,
            max_retries=settings.retries,
            http_client=openai.DefaultAioHttpClient(follow_redirects=False),
        )

    async def complete(self, model: str, messages: list[Message]) -> Completion:
        import openai

        began = time.perf_counter()
        body = {**self._options, "model": model, "messages": messages}
        try:
            # Not `chat.completions.create`, whose typed request and response double the CPU time,
            # and which trusts a response to have the right shape.
            content = await self._client.post("/chat/completions", body=body, cast_to=bytes)
        except openai.APIStatusError as error:
            cause = self._without_key(error.message)[:_MOST_ERROR_CHARACTERS]
            if error.status_code in _ABOUT_THE_PROMPT:
                return Completion("", seconds=time.perf_counter() - began, refusal=cause)
            raise _failure(model, cause, error.status_code) from None
        except openai.OpenAIError:
            # The client reports a refused connection as a time-out, so they cannot be told apart.
            raise _failure(model, "the endpoint cannot be reached, or is too slow") from None
        return self._read(content, time.perf_counter() - began)

    async def close(self) -> None:
        await self._client.close()

    def _read(self, content: bytes, seconds: float) -> Completion:
        try:
            response = msgspec.json.decode(content, type=_Response)
        except (msgspec.MsgspecError, UnicodeError):
            # It is treated as an empty reply, which is counted and asked for again.
            return Completion("", seconds=seconds)
        text = response.choices[0].message.content if response.choices else None
        usage = response.usage or _Usage()
        tokens = usage.prompt_tokens or 0, usage.completion_tokens or 0
        return Completion(self._without_key(text or ""), *tokens, seconds)

    def _without_key(self, text: str) -> str:
        """Some endpoints quote the key that they were sent, and what they say is kept."""
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


def _failure(model: str, cause: str, status: int | None = None) -> EndpointError:
    failure = EndpointError("model_failed", f"The call to {model} failed: {cause.rstrip('.')}.")
    failure.status = status
    return failure
