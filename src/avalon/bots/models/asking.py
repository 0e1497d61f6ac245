"""Put a question to a model until its reply is of use, a few times at most."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from avalon.bots.models.endpoint import Completion, Message
from avalon.bots.models.questions import Answer, Question
from avalon.engine import AvalonError

# A runaway reply is not sent back whole.
_MOST_CHARACTERS_ECHOED = 1500


class Exchange(NamedTuple):
    """One call, and what came of it."""

    attempt: int
    messages: list[Message]
    completion: Completion
    # Why the reply was of no use, if it was not.
    error: str | None
    # Whether the model has had its last try at this question, and failed.
    gave_up: bool


async def ask(
    question: Question[Answer],
    call: Callable[[list[Message]], Awaitable[Completion]],
    attempts: int,
    log: Callable[[Exchange], object] = lambda exchange: None,
) -> Answer | None:
    """None if no reply was of use. Whatever `call` raises is the caller's to handle."""
    messages = question.messages
    for attempt in range(1, attempts + 1):
        completion = await call(messages)
        if completion.refusal:
            # A prompt that was refused would only be longer the next time.
            log(Exchange(attempt, messages, completion, completion.refusal, True))
            return None
        try:
            answer = question.read(completion.text)
        except AvalonError as error:
            log(Exchange(attempt, messages, completion, error.message, attempt == attempts))
            echo = completion.text[-_MOST_CHARACTERS_ECHOED:].strip() or "…"
            messages = [
                *messages,
                {"role": "assistant", "content": echo},
                {"role": "user", "content": question.complaint(error.message)},
            ]
        else:
            log(Exchange(attempt, messages, completion, None, False))
            return answer
    return None
