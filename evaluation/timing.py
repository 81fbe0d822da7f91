"""Timing pdfassay and its peers one after the other, with nothing cached."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pymupdf

from evaluation.bench import Bench, NotMeasured
from evaluation.markdown import Table
from evaluation.peers.tools import Peer, installed
from evaluation.published import read_table


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def copy_pdfs(pdfs: Sequence[Path], folder: Path, first: int = 0) -> list[Path]:
    """Each copy ends in a comment of its own, so that no cache can serve it."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for index, pdf in enumerate(pdfs, first):
        copies.append(folder / f"{index}.pdf")
        copies[-1].write_bytes(pdf.read_bytes() + f"\n% {index}\n".encode())
    return copies


def count_pages(pdf: Path) -> int:
    with pymupdf.open(pdf) as document:
        return document.page_count


def time_run(bench: Bench, folder: Path, pages: int, quality: str) -> float:
    """A run on `folder`/data. It counts only if it published every page."""
    taken = seconds(bench.run, folder / "data", folder / "results", f"quality={quality}")
    if (published := len(read_table(folder / "results", "pages"))) != pages:
        raise NotMeasured(f"the run on {folder} published {published} of {pages} pages")
    return taken


def race(bench: Bench, title: str, pdfs: Sequence[Path], quality: str, *peers: Peer) -> Table:
    """A row for each peer that is installed."""
    folder, pages = bench.scratch("speed"), sum(map(count_pages, pdfs))
    jobs = {folder / f"{pdf.stem}.json": [pdf] for pdf in copy_pdfs(pdfs, folder / "data" / "pdfs")}
    ours = time_run(bench, folder, pages, quality)
    theirs = {peer.title: seconds(peer.run, jobs, bench.cores) for peer in installed(bench, *peers)}
    return [
        {
            "Documents": f"{title}: {len(pdfs)} PDFs, {pages:,} pages",
            "`quality`": f"`{quality}`",
            "Peer": peer,
            "pdfassay's time / the peer's": f"{ours / taken:.2f} ({ours:.1f} s / {taken:.1f} s)",
        }
        for peer, taken in theirs.items()
    ]
