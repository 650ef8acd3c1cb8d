"""The solver finds each figure by the words round it, and tries every answer against the story."""

import re

import pytest

from tests.support.drafts import drafts_of, numbers, templates_of, words

FAMILIES = templates_of("word-problems")
CANDIDATES = range(1500)


class Page(str):
    def all(self, phrase):
        """The numbers that stand where the phrase has #."""
        found = re.finditer(re.escape(phrase).replace(r"\#", r"(\d+)"), self)
        return [int(number) for match in found for number in match.groups()]

    def __call__(self, phrase):
        (number,) = self.all(phrase)
        return number

    def any(self, phrase):
        return sum(self.all(phrase))


def such_that(holds):
    return [x for x in CANDIDATES if holds(x)]


def first(holds):
    return [next(x for x in CANDIDATES if holds(x))]


def gain_and_loss(p):
    aboard = p("are # passengers")
    for off, on in zip(p.all("# get off"), p.all("# get on"), strict=True):
        assert off <= aboard
        aboard += on - off
    return [aboard]


def change(p):
    cost, paid = sum([p("$# each")] * p("buys #")) + p.any("bag for $#"), p("with $#")
    return such_that(lambda x: cost + x == paid)


def comparison(p):
    behind, ahead = p("# pages of a book") + p.any("another #"), p("# pages of it")
    return such_that(lambda x: behind + x == ahead)


def fewer_than(p):
    has, leads = p.all("has #")[0], p.any("# more than")
    return such_that(lambda x: x + leads == has)


def discount(p):
    price, off, delivery = p("costs $#"), p("#% off"), p.any("adds $#")
    return such_that(lambda x: 100 * (price - (x - delivery)) == off * price)


def fraction(p):
    top, bottom = p.all("#/#")
    assert p("# members") % bottom == 0
    can = [member % bottom < top for member in range(p("# members"))]
    return [can.count("cannot" not in p)]


def average(p):
    scores = [int(score) for score in re.findall(r"\d+", p.split("scores are")[1])]
    assert len(scores) == p("# games")
    return such_that(lambda x: sum(score - x for score in scores) == 0)


def distance(p):
    legs = zip(p.all("at # km"), p.all("for # hours"), strict=True)
    return [sum(speed for speed, hours in legs for _ in range(hours))]


def rounding_up(p):
    coming, seats = p("expects #") - p.any("Then # of them"), p("seats #")
    return first(lambda x: x * seats >= coming)


def left_over(p):
    left, size = p("makes #") - p.any("# burnt"), p("# in each")
    while left >= size:
        left -= size
    return [left]


def elapsed_time(p):
    clock = [[hour, minute] for hour in range(12) for minute in range(60)]
    played = clock[clock.index(p.all("begins at #:#")) : clock.index(p.all("ends at #:#"))]
    return [len(played[p.any("break of #") :])]


def sharing(p):
    cost, friends = p.any("$#"), p("# friends")
    return such_that(lambda x: x * friends == cost)


def scaling(p):
    (serves, grams), people, has = p.all("# people needs #"), p("it for #"), p.any("has # grams")
    return such_that(lambda x: (x + has) * serves == grams * people)


def rows(p):
    seats = [seat for _ in range(p("# rows")) for seat in range(p("# seats in"))]
    return [len(seats[p("Only #") :][p.any("# people leave") :])]


def saving(p):
    has, price, weekly = p("has $#"), p("costs $#"), p("earns $#") - p.any("all but $#")
    return first(lambda x: has + x * weekly >= price)


def ages(p):
    her = p("is # years old.")
    other, later = her + p("# years older") - p.any("# years younger"), p("is #?")
    assert other > 0
    while her < later:
        her, other = her + 1, other + 1
    return [other]


def fence(p):
    sides = [p("# metres long"), p("and # metres wide")] * 2
    return [sum(sides) - p.any("# openings") * p.any("each # metres")]


def profit(p):
    takings = sum([p("$# each")] * (p("buys #") - p.any("breaks #")))
    spent = p("$# in total")
    return such_that(lambda x: spent + x == takings)


def better_buy(p):
    needed, bills = p("exactly #"), []
    for size, cost in zip(p.all("pack of #"), p.all("costs $#"), strict=True):
        assert needed % size == 0
        bills.append(sum(cost for _ in range(0, needed, size)))
    return such_that(lambda x: bills[1] + x == bills[0])


def ratio(p):
    group, total = "b" * p("# black") + "w", p("# beads in all")
    beads = (group * total)[:total]
    assert beads.endswith("w")
    return [beads.count("b") - beads.count("w") if "more black" in p else beads.count("w")]


def fixed_charge(p):
    fixed, rate, paid = p("$# to start") + p.any("includes $#"), p("plus $#"), p("pays $#")
    return such_that(lambda x: fixed + rate * x == paid)


def backwards(p):
    sold, left, again = p("sells #"), p("she has #"), "half of the rest" in p
    return such_that(lambda x: (x / 2 - sold) / (2 if again else 1) == left)


def posts(p):
    lamps = range(0, p("# metres long") + 1, p("every #"))
    assert lamps[-1] == p("# metres long")
    return [len(lamps) * (1 + p.count("other side"))]


def overlap(p):
    drinkers = range(p("# people") - p.any("# who like neither"))
    return [len(set(drinkers[: p("# like tea")]) & set(drinkers[-p("# like coffee") :]))]


def sum_and_gap(p):
    total, gap = p("# kg together"), p("# kg heavier")
    return such_that(lambda x: x + (x + gap) == total)


def leaking(p):
    start, size = p.any("starts with #"), p("holds #")
    flow, leak = p("# litres flow"), p("# litres leak")
    return such_that(lambda x: start + x * flow - x * leak == size)


def workers(p):
    work, team = p("# painters can") * p("in # days"), p("would #")
    return such_that(lambda x: x * team == work)


def place_in_line(p):
    (front, back), came = p.all("is number #"), p.any("# others") - p.any("# people leave")
    lines = such_that(lambda x: x >= back and range(1, x + 1)[-back] == front)
    return [length + came for length in lines]


@pytest.mark.parametrize("family", FAMILIES)
def test_the_key_is_the_only_answer_that_fits_the_story(family):
    solve = globals()[family.removeprefix("problem-").replace("-", "_")]
    for draft in drafts_of(FAMILIES[family], 25):
        assert solve(Page(words(draft))) == [draft.rubric.answer], words(draft)
        assert draft.rubric.answer > 0


@pytest.mark.parametrize("family", FAMILIES)
def test_the_hardest_problems_have_more_figures(family):
    usual, hardest = (numbers(FAMILIES[family].draft(0, level)) for level in (3, 5))
    assert len(hardest) >= len(usual) + 2
