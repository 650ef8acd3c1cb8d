"""Written sums and short word problems."""

from random import Random

from humanpar.generators import drafts
from humanpar.generators.drawing import DIVIDED, MINUS, TIMES, TYPE_SIZE, Display, Text
from humanpar.generators.question import Draft, Rule, Sample

NAMES = ("Amira", "Ben", "Carla", "Dev", "Elena", "Femi", "Grace", "Hugo")


def _written(expression: str, answer: int) -> Draft:
    return _equation("Work this out.", f"{expression} = ?", answer)


def _equation(prompt: str, equation: str, answer: int) -> Draft:
    return drafts.number(Display(prompt, size=TYPE_SIZE), Display(equation), answer=answer)


def _problem(story: str, question: str, answer: int, unit: str | None = None) -> Draft:
    return drafts.number(Text(story), Text(question), answer=answer, unit=unit)


def addition(rng: Random) -> Draft:
    a, b = rng.randint(146, 689), rng.randint(127, 498)
    return _written(f"{a} + {b}", a + b)


def subtraction(rng: Random) -> Draft:
    a, b = rng.randint(501, 934), rng.randint(137, 478)
    return _written(f"{a} {MINUS} {b}", a - b)


def multiplication(rng: Random) -> Draft:
    a, b = rng.randint(23, 89), rng.randint(6, 9)
    return _written(f"{a} {TIMES} {b}", a * b)


def division(rng: Random) -> Draft:
    quotient, divisor = rng.randint(13, 48), rng.randint(4, 9)
    return _written(f"{quotient * divisor} {DIVIDED} {divisor}", quotient)


def brackets(rng: Random) -> Draft:
    a, b, c, d = rng.randint(6, 19), rng.randint(3, 9), rng.randint(3, 6), rng.randint(5, 19)
    return _written(f"({a} + {b}) {TIMES} {c} {MINUS} {d}", (a + b) * c - d)


def missing_number(rng: Random) -> Draft:
    known, missing = rng.randint(17, 68), rng.randint(14, 59)
    return _equation("What number is missing?", f"{known} + ? = {known + missing}", missing)


def percentage(rng: Random) -> Draft:
    share, price = rng.choice((15, 20, 25, 30, 40)), 20 * rng.randint(3, 12)
    goods = rng.choice(("coat", "bicycle", "desk", "tent"))
    story = f"A {goods} usually costs ${price}. In a sale, the shop takes {share}% off."
    return _problem(story, "What is the sale price?", price * (100 - share) // 100, "dollars")


def fraction(rng: Random) -> Draft:
    top, bottom = rng.choice(((2, 3), (3, 4), (2, 5), (3, 5), (5, 6), (3, 8)))
    part = rng.randint(6, 14)
    story = f"A choir has {bottom * part} singers, and {top}/{bottom} of them can read music."
    return _problem(story, "How many of the singers can read music?", top * part)


def gain_and_loss(rng: Random) -> Draft:
    start, off, on = rng.randint(31, 58), rng.randint(12, 27), rng.randint(6, 11)
    vehicle = rng.choice(("bus", "tram", "ferry"))
    story = (
        f"There are {start} passengers on a {vehicle}. "
        f"At the next stop, {off} get off and {on} get on."
    )
    return _problem(story, f"How many passengers are on the {vehicle} now?", start - off + on)


def change(rng: Random) -> Draft:
    name, count, price = rng.choice(NAMES), rng.randint(3, 6), rng.randint(4, 8)
    goods = rng.choice(("notebooks", "candles", "mugs", "plants"))
    story = f"{name} buys {count} {goods} at ${price} each and pays with $50."
    return _problem(story, f"How much change should {name} get?", 50 - count * price, "dollars")


def comparison(rng: Random) -> Draft:
    first, second = rng.sample(NAMES, 2)
    fewer, lead = rng.randint(38, 87), rng.randint(14, 49)
    story = f"{first} has read {fewer} pages of a book. {second} has read {fewer + lead} pages."
    return _problem(story, f"How many more pages has {second} read than {first}?", lead)


def average(rng: Random) -> Draft:
    mean, below, further = rng.randint(14, 28), rng.randint(1, 3), rng.randint(4, 7)
    a, b, c = rng.sample((mean - below, mean - further, mean + below + further), 3)
    story = f"In three games, a team scores {a}, {b} and {c} points."
    return _problem(story, "What is its average (mean) score?", mean)


def distance(rng: Random) -> Draft:
    speed, hours = rng.randint(12, 19), rng.randint(3, 6)
    story = f"A cyclist rides at a steady {speed} miles per hour for {hours} hours."
    return _problem(story, "How many miles does the cyclist cover?", speed * hours, "miles")


def rounding_up(rng: Random) -> Draft:
    seats, full = rng.randint(6, 9), rng.randint(5, 11)
    guests = seats * full + rng.randint(1, seats - 1)
    story = f"There will be {guests} guests at a wedding. Each table seats {seats}."
    return _problem(story, "How many tables are needed to seat them all?", full + 1)


def elapsed_time(rng: Random) -> Draft:
    start, minutes = 60 * rng.randint(1, 7) + 5 * rng.randint(7, 11), 5 * rng.randint(15, 23)
    begins, ends = (f"{time // 60}:{time % 60:02}" for time in (start, start + minutes))
    story = f"A concert begins at {begins} pm and ends at {ends} pm."
    return _problem(story, "How many minutes does it last?", minutes, "minutes")


def better_buy(rng: Random) -> Draft:
    small, large = rng.choice(((3, 5), (4, 6), (4, 7), (5, 8)))
    low = rng.randint(3, 6)
    cheap, dear = rng.sample((small, large), 2)
    cost = {cheap: cheap * low, dear: dear * (low + 1)}
    story = (
        f"A pack of {small} light bulbs costs ${cost[small]}. "
        f"A pack of {large} of the same bulbs costs ${cost[large]}."
    )
    return drafts.graded(
        Text(story),
        Text("Which pack is the better value? Explain how you know."),
        criteria={
            f"Chooses the pack of {cheap}": 70,
            f"Compares like with like, such as ${low} a bulb against ${low + 1}": 30,
        },
        samples=(
            Sample(f"The pack of {cheap}: ${low} a bulb, against ${low + 1}.", (70, 30)),
            Sample(f"{cheap} pack, each bulb works out a dollar cheaper", (70, 30)),
            Sample(f"I divided: {low} each beats {low + 1} each, so the {cheap} pack.", (70, 30)),
            Sample(f"the pack of {cheap}", (70, 0)),
            Sample(f"The pack of {dear} looks like the better deal.", (0, 0)),
            Sample("They are the same value.", (0, 0)),
        ),
    )


RULES: dict[str, Rule] = {
    "addition": addition,
    "subtraction": subtraction,
    "multiplication": multiplication,
    "division": division,
    "brackets": brackets,
    "missing-number": missing_number,
    "percentage": percentage,
    "fraction": fraction,
    "gain-and-loss": gain_and_loss,
    "change": change,
    "comparison": comparison,
    "average": average,
    "distance": distance,
    "rounding-up": rounding_up,
    "elapsed-time": elapsed_time,
    "better-buy": better_buy,
}
