from markdown_it import MarkdownIt
from served import document, page

from pdfassay.export.index import DOCUMENT_COLUMNS, render_index
from pdfassay.export.records import Traps
from pdfassay.export.summary import page_ranges
from pdfassay.export.traps import count_traps
from pdfassay.page.model import Damage

PAGES = document(
    page("The ﬁrst inter-\nnational so\xadft survey of 1920-\n1925 went on to\n9", furniture=[4], printed="9"),
    page("REPORT\nthe north. It found 4l.9", furniture=[1], printed="10", damage=[Damage("corrupted_numeral", "4l.9")]),
    page("", quarantined=True),
)


def row(name, **fields):
    return dict.fromkeys(DOCUMENT_COLUMNS) | {"document": name, "status": "ok"} | fields


def test_traps_are_counted():
    traps = count_traps("report", PAGES)
    assert (traps.hyphenated_words, traps.soft_hyphens, traps.ligatures, traps.crossing_sentences) == (1, 1, 1, 1)
    assert (traps.pages, traps.running_head_pages, traps.printed_page_offset) == (3, 2, -8)
    assert (traps.damaged_numerals, traps.damaged_numeral_pages, traps.quarantined_pages) == (1, "2", "3")
    assert page_ranges([9, 3, 7, 8, 3]) == "3, 7-9"


def test_the_index_lists_shares_faults_and_the_users_hazards():
    documents = [row("report"), row("chunks", error="line 2, column 14"), row("locked", status="encrypted")]
    traps = [count_traps("report", PAGES), count_traps("chunks", document("One.")), Traps("locked")]
    index = render_index(documents, traps, "Appendix B is by *another* author.")
    assert "| `report` | 3 | 75.00% |" in index
    assert "| `chunks` | `line 2, column 14` |" in index and "| `locked` | encrypted |" in index
    assert "Appendix B is by *another* author." in index
    assert "survey" not in index


def test_names_and_titles_stay_text():
    name, title = "a|b `c` <script>", "[x](http://example.org)\n# ![y](z)\x1b"
    index = render_index([row(name, title=title)], [count_traps(name, PAGES)], "")
    html = MarkdownIt().enable("table").render(index)
    assert "<code>a|b `c` &lt;script&gt;</code>" in html
    assert not any(markup in html for markup in ("<script", "<a ", "<img", "\x1b"))
