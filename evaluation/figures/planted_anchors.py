"""Verdicts on true and false anchors that are made here from unlabelled PDFs."""

import random
import shutil

import pandas as pd

from evaluation.bench import Bench
from evaluation.figures.anchors import compare
from evaluation.markdown import Table
from evaluation.peers.substring_search import body_pages
from evaluation.planting.anchors import make_anchors

ANCHORS_OF_A_KIND = 12  # for each document


def measure(bench: Bench) -> Table:
    pdfs, folder = bench.pdfs("digital"), bench.scratch("planted_anchors")
    anchors = [
        {"id": f"{document}:{index}", "document": document, **vars(anchor)}
        for document, pdf in pdfs.items()
        for index, anchor in enumerate(
            make_anchors(body_pages(pdf), ANCHORS_OF_A_KIND, random.Random(f"{bench.seed} {document}"))
        )
    ]
    data = folder / "data"
    shutil.copytree(bench.path("digital", "pdfs"), data / "pdfs", copy_function=shutil.copyfile)
    (data / "anchors").mkdir()
    frame = pd.DataFrame(anchors, columns=["id", "document", "cited_page", "quote", "kind", "page"])
    frame[["id", "kind", "page"]].to_json(data / "labels.jsonl", orient="records", lines=True)
    cited = frame[["id", "document", "cited_page", "quote"]].rename(columns={"cited_page": "page"})
    cited.to_csv(data / "anchors" / "anchors.csv", index=False)
    return compare(anchors, bench.run(data, folder / "results"), pdfs)
