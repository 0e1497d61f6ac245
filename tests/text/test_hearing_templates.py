"""The templates that the hearing network is trained on. Nothing here needs PyTorch."""

from random import Random

import pytest

from avalon.text.hearing.labels import labels_of
from training.hearing.grammar import parse
from training.hearing.lines import LineWriter, read_grammars


@pytest.fixture(scope="module", params=["en", "ja", "ko", "zh"])
def grammar(request):
    return read_grammars()[request.param]


def test_every_template_expands(grammar):
    rng = Random(0)
    for template in grammar.templates:
        for _ in range(3):
            assert not set("".join(grammar.expand(template.choice, rng))) & set("{}|")


def test_written_lines_have_only_labels_that_the_network_can_give(grammar):
    writer = LineWriter(grammar, Random(0), noisy=True)
    lines = [writer.write(writer.names()) for _ in range(500)]
    assert all(label in labels_of(subject) for line in lines for label, subject in line.labels)
    assert 25 < sum(not line.labels for line in lines) < 250


@pytest.mark.parametrize("template", ["(a|b", "a|b)"])
def test_an_unmatched_bracket_is_an_error(template):
    with pytest.raises(ValueError, match="bracket"):
        parse(template)
