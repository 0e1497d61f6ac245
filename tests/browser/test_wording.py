from random import Random

import pytest

from avalon import Said
from avalon.records import codec
from avalon.text import Translator, catalogue
from avalon.text.talk import said_words
from tests.games import NAMES
from tests.talk_games import talkative_game

WORD_THE_HISTORY = """([messages, json, names]) => {
    const t = (key, values = {}) => format.fill(messages[key], values);
    t.has = (key) => key in messages;
    t.list = (items) => items.join(t("list.separator"));
    const history = JSON.parse(json);
    return history.flatMap((event, at) => {
        if (event.type !== "said") return [];
        const words = wording.sayWords(history, at, names)(t);
        return words.reason ? t("talk.with_reason", words) : words.phrase;
    });
}"""


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_client_words_talk_as_python_does(phone, bundle, language):
    page, rng, t = phone().page, Random(1), Translator(language)
    page.evaluate(bundle("src/i18n/format.ts") + "; window.format = bundled")
    page.evaluate(bundle("src/talk/wording.ts") + "; window.wording = bundled")
    for _ in range(10):
        history = talkative_game(rng).view().history
        expected = [
            said_words(event, history[:at], NAMES, t)
            for at, event in enumerate(history)
            if isinstance(event, Said)
        ]
        given = [catalogue(language), codec.encode(history).decode(), NAMES]
        assert page.evaluate(WORD_THE_HISTORY, given) == expected
