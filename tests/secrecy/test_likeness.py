"""A seeded corner of benchmarks/copies.py."""

from random import Random

import pytest
from PIL import Image, ImageDraw

from benchmarks.copies import COPIES, copy_of, crops, one_number_apart, saved, simple_hash
from humanpar.generators.catalogue import families
from humanpar.protocol.copies import copies_among, fingerprint
from tests.support.shared import shared


def _found(png, pages):
    return copies_among(png, [fingerprint(page) for page in pages], pages.__getitem__)


@pytest.fixture(scope="module")
def one_template():
    return [families()["problem-distance"].generate(seed, 3).png for seed in range(5)]


@pytest.mark.parametrize("how", COPIES)
def test_a_copy_is_told_from_the_same_words_with_other_numbers(one_template, how):
    assert _found(copy_of(one_template[2], *COPIES[how]), one_template) == [2]


def test_one_small_digit_makes_another_page_though_a_simple_hash_cannot_see_it():
    first, second = one_number_apart(16, [38, 33])
    assert (simple_hash(first) != simple_hash(second)).sum() <= 2
    assert _found(first, [second, first]) == [1]


def test_a_copy_is_found_behind_many_pages_that_a_thumbnail_cannot_tell_from_it():
    pages = one_number_apart(16, range(20, 30))
    alike = [fingerprint(pages[0])] * len(pages)
    assert copies_among(pages[9], alike, pages.__getitem__) == [9]
    # Resizing blurs type this small, so that a 6 or an 8 may pass for the 9 as well.
    assert 9 in copies_among(copy_of(pages[9], *COPIES["150%"]), alike, pages.__getitem__)


@pytest.mark.parametrize(
    "inks", [((200, 60, 60), (40, 140, 60)), ((225, 225, 225), (255, 255, 255))], ids=str
)
def test_a_change_of_colour_or_a_faint_mark_makes_another_page(inks):
    def dot(ink):
        page = Image.new("RGB", (400, 300), "white")
        ImageDraw.Draw(page).ellipse((100, 100, 160, 160), fill=ink)
        return saved(page)

    assert _found(dot(inks[0]), [dot(inks[1])]) == []


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (3, 2)])
def test_the_smallest_pages_can_be_compared(size):
    white, black = (saved(Image.new("L", size, shade)) for shade in (255, 0))
    assert _found(white, [black, saved(Image.new("L", (50, 50), 255))]) == [1]
    assert _found(white, []) == []


def test_a_photograph_is_found_among_overlapping_crops():
    pages = crops(shared("images/exif/Landscape_1.jpg"), 6, Random(0))
    assert _found(copy_of(pages[3], *COPIES["50%, JPEG 50"]), pages) == [3]
