"""A ruined table or figure beside sound prose."""

import textwrap

import pytest
from layout.made_pages import LEFT, RIGHT

from pdfassay.export.final_text import serve
from pdfassay.page.model import Damage, Page, Role
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import PageScore
from pdfassay.page.trust import Trust
from pdfassay.quality.scoring import score_document
from pdfassay.settings import Settings

PROSE = textwrap.fill(f"{LEFT} {RIGHT}", 80)
RUINED = "\n".join(f"Hxl{c}e      1O{n}.5      l4.O{n}      3.2{n}      qr{c}~zt" for n, c in enumerate("bcdfghjk"))
LABELS = "\n\n".join(f"Rxd{c}e Cr{c}~k" for c in "bcdfghjklmnp") + "\n\nFigure 2. Map of the valley"


def served(text, damage=()):
    """The page, and whether it was quarantined as a whole."""
    pages = [Page("a", 1, from_plain_text(text, "supplied"), None, list(damage))]
    pages.append(Page("a", 2, from_plain_text(PROSE, "supplied")))
    scores = list(score_document([page.reading for page in pages], [None, None], Settings(), frozenset()))
    first = serve(pages, [PageScore("a", n, score) for n, score in enumerate(scores, 1)], [], Settings())[0]
    return first, scores[0].quarantined


@pytest.mark.parametrize(
    ("ruin", "role", "kind"), [(RUINED, Role.TABLE, Reason.DOUBTFUL_TABLE), (LABELS, Role.FIGURE, Reason.FIGURE_LABELS)]
)
def test_the_prose_is_trusted_and_no_line_of_the_ruin_is(ruin, role, kind):
    page, failed = served(f"{PROSE}\n\n{ruin}")
    assert failed
    assert (page.score.quarantined, page.score.quality, page.score.reasons) == (False, "GOOD", [Reason.FENCED_OFF])
    trust, lines = Trust(page), page.reading.lines_of(role)
    assert not trust.reasons([(0, len(PROSE))])
    assert len(lines) >= 8
    assert all(kind in trust.reasons([page.reading.span_of_lines(n)]) for n in lines if page.reading.lines[n - 1])


def test_a_page_that_is_bad_all_over_stays_in_quarantine():
    assert served(f"{PROSE.replace('the', 'tbe').replace('and', 'aud')}\n\n{RUINED}")[0].score.quarantined


def test_prose_that_only_just_passes_by_itself_stays_in_quarantine():
    worn = (PROSE.replace("the", "tbe", count) for count in range(12))
    prose = next(text for text in worn if served(text)[0].score.est_word_error > 0.055)
    assert not served(prose)[1]
    assert served(f"{prose}\n\n{RUINED}")[0].score.quarantined


def test_a_few_words_do_not_vouch_for_a_page():
    assert served(f"{LEFT[:75]}\n\n{RUINED}")[0].score.quarantined
    assert not served(f"{textwrap.fill(LEFT[:220], 80)}\n\n{RUINED}")[0].score.quarantined


def test_a_page_of_one_figure_needs_only_its_caption():
    page, failed = served(LABELS)
    assert failed
    assert not page.score.quarantined
    assert {damage.kind for damage in page.damage} == {Reason.FIGURE_LABELS}


def test_lost_content_keeps_the_quarantine():
    assert served(f"{PROSE}\n\n{RUINED}", [Damage(Reason.LOST_CONTENT, "")])[0].score.quarantined
