"""Questions about words, with four options."""

from dataclasses import dataclass
from random import Random

from humanpar.generators import drafts
from humanpar.generators.question import Draft, Rule

KINDS = (
    ("oak", "birch", "willow", "maple", "elm"),
    ("violin", "flute", "trumpet", "cello", "harp"),
    ("copper", "zinc", "silver", "tin", "nickel"),
    ("sparrow", "heron", "owl", "pigeon", "eagle"),
    ("elbow", "ankle", "wrist", "knee", "shoulder"),
)
RELATIONS = (
    {
        "painter": "brush",
        "carpenter": "saw",
        "tailor": "needle",
        "referee": "whistle",
        "chef": "pan",
    },
    {"petal": "flower", "page": "book", "rung": "ladder", "spoke": "wheel", "sleeve": "shirt"},
    {"bee": "hive", "horse": "stable", "spider": "web", "dog": "kennel", "pig": "sty"},
)


def odd_word_out(rng: Random) -> Draft:
    usual, other = rng.sample(KINDS, 2)
    prompt = "Three of these words name the same kind of thing. Which does not?"
    return drafts.word_choice(rng, prompt, rng.choice(other), usual)


def analogy(rng: Random) -> Draft:
    pairs = rng.choice(RELATIONS)
    shown, asked, *others = rng.sample(list(pairs), len(pairs))
    prompt = f"{shown.capitalize()} is to {pairs[shown]}\nas {asked} is to what?"
    return drafts.word_choice(rng, prompt, pairs[asked], [pairs[other] for other in others])


@dataclass(frozen=True)
class Matching:
    """Each cue has its answer, and the other cues' answers are the wrong options."""

    prompt: str
    answers: dict[str, str]

    def __call__(self, rng: Random) -> Draft:
        cue = rng.choice(list(self.answers))
        wrong = [answer for other, answer in self.answers.items() if other != cue]
        return drafts.word_choice(rng, self.prompt.format(cue), self.answers[cue], wrong)


RULES: dict[str, Rule] = {
    "odd-word-out": odd_word_out,
    "analogy": analogy,
    "opposite": Matching(
        'Which word means the opposite of "{}"?',
        {
            "scarce": "plentiful",
            "timid": "bold",
            "rigid": "flexible",
            "temporary": "permanent",
            "vague": "precise",
        },
    ),
    "two-meanings": Matching(
        "Which word can mean both {}?",
        {
            "a season and a metal coil": "spring",
            "a contest and a stick for lighting fires": "match",
            "a tall bird and a lifting machine": "crane",
            "a sea animal and to close tightly": "seal",
            "part of a hand and a kind of tree": "palm",
        },
    ),
    "idiom": Matching(
        'A friend says, "{}" What has your friend done?',
        {
            "I let the cat out of the bag.": "revealed a secret",
            "I threw in the towel.": "stopped trying",
            "I burned the midnight oil.": "worked very late",
            "I buried the hatchet.": "ended a quarrel",
            "I jumped the gun.": "acted too soon",
        },
    ),
    "linking-word": Matching(
        "Which word best fills the gap?\n{}",
        {
            "The seeds will die ____ you water them.": "unless",
            "She slept soundly ____ the noise outside.": "despite",
            "We could not decide ____ to stay or go.": "whether",
            "I met a man ____ dog had won a prize.": "whose",
        },
    ),
    "definition": Matching(
        "Which word describes someone who {}?",
        {
            "believes almost anything": "gullible",
            "is never late": "punctual",
            "wastes no money": "thrifty",
            "refuses to change their mind": "stubborn",
            "takes care not to offend": "tactful",
        },
    ),
    "rhyme": Matching(
        'Said aloud, which word rhymes with "{}"?',
        {"stuff": "rough", "snow": "dough", "blue": "through", "off": "cough"},
    ),
}
