"""Time pdfassay beside the peers that are installed and, where the corpus has labels.jsonl, measure their text."""

import argparse
import json
import tempfile
import time
from pathlib import Path

from benchmark_accuracy import measure
from benchmark_tools import Trial, installed_tools

from pdfassay.runtime.corpus import scan_corpus
from pdfassay.runtime.workers import usable_cores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a data folder, or a plain folder of PDFs")
    parser.add_argument(
        "--tools", nargs="+", default=[""], metavar="WORD", help="only tools with such a word in their name"
    )
    parser.add_argument("--copies", type=int, default=1, help="time this many copies of each PDF, and nothing else")
    parser.add_argument("--cores", type=int, default=usable_cores())
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        data = arguments.corpus.absolute()
        if arguments.copies > 1:
            data = copied(data, arguments.copies, Path(folder, "copies"))
        compare(data, arguments.tools, arguments.cores, Path(folder))


def find_pdfs(data: Path) -> dict[str, Path]:
    sources = scan_corpus(data, data / "results").sources
    return {source.document: data / source.file.path for source in sources if source.kind == "pdf"}


def copied(data: Path, copies: int, folder: Path) -> Path:
    """Each copy ends in a comment of its own, so that no cache can serve it."""
    folder.mkdir()
    for index, pdf in enumerate(list(find_pdfs(data).values()) * copies):
        (folder / f"{index}.pdf").write_bytes(pdf.read_bytes() + f"\n% {index}\n".encode())
    return folder


def compare(data: Path, words: list[str], cores: int, folder: Path) -> None:
    labelled = data / "labels.jsonl"
    labels = [json.loads(line) for line in labelled.read_bytes().splitlines() if line] if labelled.exists() else []
    pdfs, first = find_pdfs(data), None
    print(f"{len(pdfs)} PDFs on {cores} cores\n")
    print("| Tool | Seconds | First tool's time / this | Accuracy |\n|---|---|---|---|")
    for tool in installed_tools():
        if any(word.lower() in tool.name.lower() for word in words):
            trial = Trial(data, pdfs, Path(tempfile.mkdtemp(dir=folder)), cores)
            started = time.perf_counter()
            texts = tool.read(trial)
            seconds = time.perf_counter() - started
            first = first or seconds
            measures = measure(labels, texts) if any(texts.values()) else {}
            accuracy = ", ".join(f"{name} {value:.4f}" for name, value in measures.items())
            print(f"| {tool.name} | {seconds:.1f} | {first / seconds:.2f} | {accuracy} |", flush=True)


if __name__ == "__main__":
    main()
