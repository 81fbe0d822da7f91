"""Cutting a page into regions, in reading order. Gutters between columns of prose cut; those of a table do not."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.layout.gutter_score import features_of, sides
from pdfassay.layout.gutters import Judge, Section, Splitter, Strip, find_sections
from pdfassay.layout.pieces import WIDE, Piece, Row, make_pieces, make_rows
from pdfassay.layout.upright import Indexes

NARROWEST_GUTTER = 0.5  # heights
MOST_GUTTERS = 6  # candidates tried in one region
MOST_OF_REGION = 0.7  # a gutter that runs through this share of it ends the search
DEEPEST = 40  # cuts within cuts; a real page needs under ten
VOTE = 3  # of a gap between two wide pieces
FEWEST_VOTES = 2 * VOTE
DOUBT = 1.5  # log odds either way, which is a chance between 18% and 82%
DOUBTFUL_PROSE = 0.5  # share of the lines on each side
DOUBTFUL_FLOW = 0.25  # as when a sentence runs on in one of three lines of prose
FAR_IN_STREAM = 30  # words; neighbours that the engine gave further apart than this may be in different columns


@dataclass(slots=True)
class Regions:
    """A recursive XY-cut."""

    judge: Judge
    split: Splitter
    rules: Boxes
    doubtful: list[Piece] = field(default_factory=list)  # text that may have been cut, or left whole, wrongly

    def cut(self, rows: list[Row], depth: int = 0) -> list[list[Row]]:
        section = self._best_section(rows) if depth < DEEPEST else None
        if section is None:
            return [rows] if rows else []
        slabs = section.slabs
        left, right = (make_rows([piece for row in side for piece in row]) for side in sides(slabs))
        parts = rows[: slabs[0].start], left, right, rows[slabs[-1].stop :]
        return [region for part in parts for region in self.cut(part, depth + 1)]

    def _best_section(self, rows: list[Row]) -> Section | None:
        """The longest stretch of columns."""
        best, longest = None, 0.0
        rejected = []
        for left, right in _candidates(rows):
            crossing = self.rules[(self.rules[:, 0] < (left + right) / 2) & (self.rules[:, 2] > (left + right) / 2)]
            strip = Strip(left, right, sorted(crossing[:, 1].tolist()))
            for section in find_sections(rows, strip, self.judge, self.split):
                if section.log_odds <= 0:
                    rejected.append(section)
                elif _length(rows, section) > longest:
                    best, longest = section, _length(rows, section)
            if longest > MOST_OF_REGION * (rows[-1][0].middle - rows[0][0].middle):
                break
        # What is rejected beside a cut is judged again in its own part.
        for section in filter(_is_doubtful, [best] if best else rejected):
            self.doubtful += [piece for side in sides(section.slabs) for row in side for piece in row]
        return best


def split_piece(boxes: Boxes, text: str, spans: Indexes, piece: Piece, x: float) -> tuple[Piece, Piece] | None:
    """A piece in two parts, the second from the word that starts nearest to x. The rest is as for `make_pieces`."""
    words = slice(piece.first, piece.stop)
    own = boxes[words]
    count = int(abs(own[:, 0] - x).argmin())
    if not count:
        return None
    breaks = np.zeros(len(own), bool)
    breaks[[count - 1, -1]] = True
    left, right = make_pieces(own, breaks, text, spans[words])
    left.first, left.stop, right.first, right.stop = piece.first, piece.first + count, piece.first + count, piece.stop
    return left, right


def _length(rows: list[Row], section: Section) -> float:
    return rows[section.slabs[-1].stop - 1][0].middle - rows[section.slabs[0].start][0].middle


def _is_doubtful(section: Section) -> bool:
    """Only running text on both sides can be spliced into a sentence that was never printed."""
    if abs(section.log_odds) > DOUBT:
        return False
    features = features_of(section.slabs)
    engine_agrees = section.log_odds > 0 and features.one_pass
    return not engine_agrees and features.least_prose >= DOUBTFUL_PROSE and features.flowing >= DOUBTFUL_FLOW


def _candidates(rows: list[Row]) -> Iterator[tuple[float, float]]:
    """The left and right edges of the strips that most gaps vote for, the best first."""
    gaps = [
        (a.right, b.left, vote)
        for a, b, vote in _gaps(rows)
        if b.left - a.right > NARROWEST_GUTTER * min(a.height, b.height)
    ]
    for _ in range(MOST_GUTTERS):
        edges = sorted([(start, vote) for start, _, vote in gaps] + [(end, -vote) for _, end, vote in gaps])
        votes, most, x = 0, 0, 0.0
        for (here, change), (there, _) in pairwise(edges):
            votes += change
            if votes > most:
                most, x = votes, (here + there) / 2
        if most < FEWEST_VOTES:
            return
        starts, ends, _ = map(sorted, zip(*[gap for gap in gaps if gap[0] <= x <= gap[1]], strict=True))
        # The edges are taken a little inside, so that the lines which stand on them are clear of the strip.
        left, right = starts[len(starts) * 3 // 4], ends[len(ends) // 4]
        yield left + (x - left) / 4, right - (right - x) / 4
        gaps = [gap for gap in gaps if not gap[0] <= x <= gap[1]]


def _gaps(rows: list[Row]) -> list[tuple[Piece, Piece, int]]:
    """Neighbours that may be in different columns, with their vote: wide ones, or ones that the engine gave apart."""
    gaps = []
    above: Row = []
    for row in rows:
        if len(row) > 1:
            for a, b in pairwise(row):
                if b.first != a.stop:
                    if abs(b.first - a.stop) > FAR_IN_STREAM or a.wide or b.wide:
                        gaps.append((a, b, VOTE))
                elif b.right - b.left > WIDE * b.height and a.right - a.left > WIDE * a.height:
                    gaps.append((a, b, VOTE))
                elif b.text[0].islower() and min(a.right - row[0].left, row[-1].right - b.left) > WIDE * b.height:
                    gaps.append((a, b, 1))  # a ragged OCR layer has words on both sides, but no wide pieces
        # Columns need not share baselines.
        if above:
            if above[-1].right < row[0].left:
                if above[-1].wide or row[0].wide:
                    gaps.append((above[-1], row[0], VOTE))
            elif row[-1].right < above[0].left and (row[-1].wide or above[0].wide):
                gaps.append((row[-1], above[0], VOTE))
        above = row
    return gaps
