"""The two scripts that a newcomer questions."""

import pytest

from humanpar.demo import eliza, small_talk
from humanpar.schemas.seats import LONGEST_MESSAGE


def _with_eliza(*messages):
    said = []
    for message in messages:
        said.append(message)
        said.append(eliza.reply(said))
    return said[1::2]


def _with_a_witness(*messages):
    own = []
    for message in messages:
        own.append(small_talk.reply("game_1", message, own))
    return own


@pytest.mark.parametrize(
    ("message", "echo"),
    [
        ("Well, I\u2019m cross with my boss.", "cross with your boss"),
        ("I think you are ignoring me", "I am ignoring you"),
        ("I believe that you know I like you", "I know you like me"),
        ("I can't find your point!", "find my point"),
        ("I want {0} and {x}", "{0} and {x}"),
    ],
)
def test_eliza_turns_a_phrase_round(message, echo):
    assert echo in _with_eliza(message)[0]


def test_eliza_comes_back_to_something_said_earlier():
    assert "your garden" in _with_eliza("I love my garden.", "Hm.")[-1]


@pytest.mark.parametrize(("talk", "at_least"), [(_with_eliza, 10), (_with_a_witness, 6)])
def test_neither_repeats_itself_while_it_has_anything_else_to_say(talk, at_least):
    replies = talk(*["Where do you live?"] * 30)
    assert all(len(set(replies[n : n + at_least])) == at_least for n in range(20))


@pytest.mark.parametrize("talk", [_with_eliza, _with_a_witness])
@pytest.mark.parametrize("message", ["?", "\u4f60\u597d", "I am " + "so " * 160, "9" * 240 + "*9"])
def test_any_message_gets_a_reply_that_can_be_sent(talk, message):
    assert 0 < len(talk(message)[0]) <= LONGEST_MESSAGE


def test_a_witness_keeps_to_one_life_and_does_only_easy_sums():
    age, again, easy, hard = _with_a_witness("How old are you?", "Your age?", "6 x 7?", "987*654?")
    assert (again, easy, hard) == (f"still {age}", "42, i hope", "not in my head, sorry")


def test_a_witness_does_not_take_a_remark_for_a_question_about_itself():
    assert _with_a_witness("I'm worried about my sister.")[0].startswith("ah that's rough")
