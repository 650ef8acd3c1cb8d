import re
from collections import defaultdict
from functools import cache

import pytest

from humanpar.generators.scripts import MEN, WOMEN
from humanpar.protocol.keys import score_by_key
from tests.support.drafts import drafts_of, templates_of

TEMPLATES = templates_of("pronouns")
every_family = pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)


@cache
def _drafts(family):
    return drafts_of(TEMPLATES[family], 8)


def _passage(draft):
    return draft.blocks[0].text


def _pronoun(draft):
    return re.search(r'"(\w+)"', draft.blocks[1].text)[1]


def _answer(draft):
    return draft.rubric.accept[0].answer


def _mentions(draft):
    """Of every noun that the key knows, in the order of the page."""
    known = [_answer(draft), *draft.rubric.reject]
    nouns = [noun.removeprefix("the ") for noun in known if _pronoun(draft) not in noun.split()]
    return re.findall(rf"\b(?:{'|'.join(nouns)})\b", _passage(draft))


def _is_right(draft, noun):
    return noun == _answer(draft).removeprefix("the ")


@every_family
def test_the_pronoun_comes_once_and_after_its_noun(template):
    for draft in _drafts(template.family):
        before, _ = re.split(rf"\b{_pronoun(draft)}\b", _passage(draft), flags=re.IGNORECASE)
        assert _answer(draft).removeprefix("the ") in before
        assert not re.search(r"[\[\]{}]|  | [,.]|[,.]{2}", _passage(draft))


def test_neither_first_nor_last_nor_commonest_mention_predicts_the_answer():
    totals = defaultdict(int)
    for family in TEMPLATES:
        wins = defaultdict(int)
        for draft in _drafts(family):
            seen = _mentions(draft)
            guesses = {"first": seen[0], "last": seen[-1], "commonest": max(seen, key=seen.count)}
            for way, noun in guesses.items():
                wins[way] += _is_right(draft, noun)
                totals[way] += _is_right(draft, noun)
        assert max(wins.values()) < 0.8 * len(_drafts(family)), family
    assert max(totals.values()) < 0.55 * sum(len(_drafts(family)) for family in TEMPLATES)


@every_family
def test_no_ending_goes_with_one_noun(template):
    drafts = _drafts(template.family)
    for ending in template.rule.subtle:
        assert len({_answer(draft) for draft in drafts if ending in _passage(draft)}) > 1


@every_family
def test_the_passage_grows_with_difficulty(template):
    def length(difficulty):
        schema = template.rule
        passage = _passage(template.draft(0, difficulty))
        for ending in sorted(schema.plain + schema.subtle, key=len, reverse=True):
            passage = passage.replace(ending, "")
        return len(passage.split())

    assert length(1) < length(2) == length(3) < length(4) < length(5)


@every_family
def test_the_key_reads_ordinary_typed_answers(template):
    draft = template.draft(0, 5)
    pronoun, right, wrong = _pronoun(draft), _answer(draft), draft.rubric.reject[0]
    for noun, due in ((right, 100), (wrong, 0)):
        typed = [
            noun.removeprefix("the ").lower(),
            noun.upper(),
            f"{noun.capitalize()}.",
            f"It's {noun}",
            f"I think it is {noun}.",
            f"Answer: {noun}",
            f'"{pronoun.capitalize()}" refers to {noun}.',
            f"{pronoun} means {noun}",
        ]
        assert {t: score_by_key(draft.rubric, t) for t in typed} == dict.fromkeys(typed, due)
    assert score_by_key(draft.rubric, f"{right} or {wrong}") is None


def test_a_colour_alone_names_a_candle():
    draft = TEMPLATES["pronoun-candles"].draft(0, 3)
    colour = _answer(draft).split()[1]
    assert score_by_key(draft.rubric, colour) == 100
    assert score_by_key(draft.rubric, f"The {colour} one") == 100


def test_a_noun_may_keep_its_adjective():
    draft = TEMPLATES["pronoun-damp"].draft(0, 1)
    typed = re.findall(r"(?:wet|dry) \w+", _passage(draft))
    assert sorted(score_by_key(draft.rubric, each) for each in typed) == [0, 100]


def test_grammar_rules_out_none_of_the_people():
    for template in TEMPLATES.values():
        draft = template.draft(0, 5)
        if names := {"she": WOMEN, "he": MEN}.get(_pronoun(draft)):
            assert len(set(_mentions(draft)) & set(names)) == 3, template.family
