"""Converters are ranked by harm, on the pages that they share."""

from audit_pages import MARKDOWN, changed, compare_page, reference

from pdfassay.audit.rank_converters import total
from pdfassay.audit.ranking import rank
from pdfassay.audit.records import AuditPage


def pages(*harms):
    return dict(enumerate(harms, 1))


def test_a_wrong_number_harms_more_than_a_misspelling_and_less_than_a_lost_page():
    versions = (MARKDOWN, changed(MARKDOWN, "harbour", "harbor"), changed(MARKDOWN, "4.5", "4.8"), "")
    harms = [compare_page(markdown, reference()).harm for markdown in versions]
    assert harms == sorted(set(harms))
    assert (harms[0], harms[-1]) == (0, 1)


def test_leaving_out_the_hard_document_gains_nothing():
    standings = rank({"all": {"easy": pages(0, 0), "hard": pages(1, 1)}, "some": {"easy": pages(0, 0.4)}})
    assert [(one.rank, one.score, one.shared_pages) for one in standings.values()] == [(1, 1, 2), (2, 0.8, 2)]


def test_a_page_that_one_could_not_be_audited_on_counts_for_none():
    standings = rank({"a": {"mill": pages(0, 1)}, "b": {"mill": pages(0, None)}})
    assert {(one.rank, one.shared_pages) for one in standings.values()} == {(1, 1)}


def test_a_converter_without_shared_pages_has_no_rank():
    assert set(rank({"a": {"mill": pages(0, 0)}, "b": {"mill": pages(0, 1)}, "c": {"quay": pages(0)}})) == {"a", "b"}


def test_the_interval_tells_converters_apart_only_on_enough_documents():
    def worst_rank_of_the_better(documents):
        harms = {name: {str(at): pages(harm) for at in range(documents)} for name, harm in (("a", 0.1), ("b", 0.4))}
        return rank(harms)["a"].worst_rank

    assert (worst_rank_of_the_better(3), worst_rank_of_the_better(100)) == (2, 1)


def test_pages_that_fail_together_count_for_less():
    together = rank({"a": {"mill": pages(*[1] * 50), "quay": pages(*[0] * 50)}})["a"]
    apart = rank({"a": {"mill": pages(*[0, 1] * 25), "quay": pages(*[1, 0] * 25)}})["a"]
    assert together.score_low < apart.score_low < apart.score == together.score


def test_coverage_is_stated_apart_from_the_pass_rate():
    rows = [AuditPage("all", name, page, "Pass", None, harm=0) for name in ("mill", "quay") for page in (1, 2)]
    rows += [AuditPage("some", "mill", page, "Pass", None, harm=0) for page in (1, 2)]
    rows += [AuditPage("some", "quay", None, "Skipped", "no_conversion")]
    assert [(one.rank, one.pass_rate, one.coverage, one.missing_documents) for one in total(rows, [])[1]] == [
        (1, 1, 1, 0),
        (1, 1, 0.5, 1),
    ]
