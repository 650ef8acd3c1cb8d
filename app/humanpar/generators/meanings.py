"""Open questions about what words mean in use. People grade them."""

from random import Random

from humanpar.generators import drafts
from humanpar.generators.drawing import Text
from humanpar.generators.question import Draft, Rule, Sample


def ambiguous_sentence(rng: Random) -> Draft:
    name = rng.choice(("Omar", "Peter", "Ravi"))
    thing = rng.choice(("umbrella", "newspaper", "flag"))
    return drafts.graded(
        Text(f'"{name} waved at the woman with the {thing}."'),
        Text("This sentence can mean two different things. What are they?"),
        criteria={
            f"Says that the woman may have the {thing}": 50,
            f"Says that {name} may be waving the {thing}": 50,
        },
        samples=(
            Sample(f"Either she has the {thing}, or he used the {thing} to wave.", (50, 50)),
            Sample(f"he waved his {thing} at her / he waved at a woman who had one", (50, 50)),
            Sample(f"It could be {name} waving the {thing} or the woman holding it.", (50, 50)),
            Sample(f"The woman is carrying the {thing}. I can't see another.", (50, 0)),
            Sample("He could be saying hello or goodbye.", (0, 0)),
            Sample("he knows her or he doesn't", (0, 0)),
        ),
    )


def saying(rng: Random) -> Draft:
    advice = rng.choice(("Patch the boat before the tide is in.", "Stack logs before the frost."))
    return drafts.graded(
        Text(f'Here is some advice about life:\n"{advice}"'),
        Text("What does it mean? Give an everyday example of following it."),
        criteria={
            "Says to prepare for trouble or need before it comes": 70,
            "Gives an example of preparing that is not the saying's own": 30,
        },
        samples=(
            Sample("Prepare before trouble comes, like saving while you have a job.", (70, 30)),
            Sample("get ready ahead of time, e.g. back up your laptop before it dies", (70, 30)),
            Sample("Don't wait for a crisis. Buy candles before the power cut.", (70, 30)),
            Sample("Be ready for problems before they happen.", (70, 0)),
            Sample("Fresh air is good for you.", (0, 0)),
            Sample("it means you should do jobs yourself", (0, 0)),
        ),
    )


def indirect_reply(rng: Random) -> Draft:
    outing = rng.choice(("a late film", "a midnight concert", "an all-night party"))
    duty = rng.choice(("flight", "shift", "train"))
    return drafts.graded(
        Text(
            f"Lena asks Sam to come to {outing} tonight. "
            f'Sam sighs, "My {duty} is at five tomorrow morning."'
        ),
        Text("What is Sam really telling her, and how can you tell?"),
        criteria={
            "Says that Sam is turning the invitation down": 70,
            "Links the early start to needing sleep or an early night": 30,
        },
        samples=(
            Sample(f"Sam is saying no. The {duty} is early, so Sam needs to sleep.", (70, 30)),
            Sample("can't come, has to be up early and so can't stay out late", (70, 30)),
            Sample("It's a polite refusal: a 5am start means an early night.", (70, 30)),
            Sample("No thanks.", (70, 0)),
            Sample("Sam wants a lift in the morning.", (0, 0)),
            Sample("that they are free until five so yes", (0, 0)),
        ),
    )


RULES: dict[str, Rule] = {
    "ambiguous-sentence": ambiguous_sentence,
    "saying": saying,
    "indirect-reply": indirect_reply,
}
