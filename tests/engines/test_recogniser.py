import numpy as np
import pymupdf
import pytest

from pdfassay.engines.recogniser import knows, recognise


@pytest.fixture(scope="module")
def lattice():
    page = pymupdf.Document().new_page(width=100, height=16)
    page.insert_text((3, 12), "grade -0.083 g/t", fontsize=12)
    pixmap = page.get_pixmap(dpi=300, colorspace="gray")
    return recognise(np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.h, pixmap.w))


def test_a_line_is_read_with_the_place_of_each_character(lattice):
    assert lattice.text().replace(" ", "") == "grade-0.083g/t"
    positions = [character.position for character in lattice.characters()]
    assert positions == sorted(positions)
    assert positions[0] < 0.1 < 0.8 < positions[-1]


@pytest.mark.parametrize("wrong", ["grade 0.083 g/t", "grade -0.088 g/t", "grade -0083 g/t", "grade -0.0833 g/t"])
def test_the_print_bears_out_its_own_text_far_better_than_a_near_one(lattice, wrong):
    right = lattice.log_probability([*"grade", "-−–", *"0.083g/t"])
    assert np.log(0.5) < right <= 1e-3
    assert lattice.log_probability(wrong) < right - 3


def test_a_character_that_it_does_not_know_is_never_borne_out(lattice):
    assert knows("μ")
    assert not knows("ก")
    assert lattice.log_probability("gradeก") == -np.inf
