"""Character error on scanned books, by the text layer that the page came with."""

from evaluation.bench import Bench, group_by, page_of, whole_documents
from evaluation.markdown import Table, rate
from evaluation.metrics.character_error_rate import character_errors
from evaluation.peers.tools import OCRMYPDF, PDFMUX, TESSERACT, texts_by_tool
from evaluation.published import read_table

LAYERS = {"image": "No layer", "bad_layer": "Damaged layer", "good_layer": "Sound layer"}


def measure(bench: Bench) -> Table:
    labels, table = bench.labels("heal"), []
    kinds = group_by(labels, "kind")
    transcripts = whole_documents({page_of(label): label["truth"] for label in labels})
    for tool, texts in texts_by_tool(bench, "heal", TESSERACT, OCRMYPDF, PDFMUX).items():
        whole = whole_documents(texts)
        columns = {"Whole documents": [(whole.get(name, ""), truth) for name, truth in transcripts.items()]}
        if any(page > 1 for _, page in texts):
            for kind, title in LAYERS.items():
                columns[title] = [(texts.get(page_of(page), ""), page["truth"]) for page in kinds.get(kind, [])]
        row = {"Tool": tool}
        for title, pairs in columns.items():
            errors, characters = character_errors(pairs)
            if characters:
                row[f"{title}, of {characters:,}"] = f"{errors / characters:.2%}"
        table.append(row)
    sources = {page_of(page): page["source"] for page in read_table(bench.results("heal"), "pages")}
    replaced = (sources.get(page_of(page)) != "text_layer" for page in kinds.get("good_layer", []))
    table[0]["Sound layers replaced"] = rate(replaced)
    return table
