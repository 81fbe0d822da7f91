"""Pages of text in born-digital reports that are quarantined, though jargon and tables are all that is odd in them."""

from evaluation.bench import Bench
from evaluation.markdown import Table, rate
from evaluation.published import read_table

FEWEST_WORDS = 100


def measure(bench: Bench) -> Table:
    pages = read_table(bench.results("digital"), "pages")
    text_pages = [page for page in pages if (page["words"] or 0) >= FEWEST_WORDS and not page["figure_page"]]
    return [{"Pages": f"{len(pages):,}", "Text pages quarantined": rate(page["quarantined"] for page in text_pages)}]
