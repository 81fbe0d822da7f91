"""What a table says about the readings of its numbers: a column's format, and totals that add up."""

from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from itertools import accumulate

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.ocr.components import group
from pdfassay.ocr.word_model import Option, is_number, looks_like_digits, probabilities
from pdfassay.text.quantities import parse_quantity

# A number's format is held against that of so many numbers above and below it, if it has at least so many.
REACH, FEWEST_NEIGHBOURS = 6, 3
# In heights of a number: the largest step from one cell of a column to the next.
LARGEST_STEP = 5
# Smaller totals, counted in units of their last digit, add up by chance. So do longer sums, given enough tries.
SMALLEST_TOTAL, MOST_TERMS = 300, 40
# A reading less likely than this is not tried in a sum.
LEAST_LIKELY = 1e-4


def with_table_evidence(boxes: Boxes, choices: Sequence[list[Option]]) -> list[list[Option]]:
    """Each slot's options, with more evidence where it is a number in a table."""
    found = list(choices)
    cells = [index for index, own in enumerate(found) if _is_numeric(own)]
    columns = [[cells[at] for at in run] for run in _runs(boxes[cells], down=True)]
    rows = [[cells[at] for at in run] for run in _runs(boxes[cells], down=False)]
    for column in columns:
        formats = [_format(_best(found[index]).text) for index in column]
        for at, index in enumerate(column):
            near = formats[max(at - REACH, 0) : at] + formats[at + 1 : at + 1 + REACH]
            near = [one for one in near if one]
            if len(near) >= FEWEST_NEIGHBOURS:
                shares = [near.count(_format(option.text)) / len(near) for option in found[index]]
                usual = max(map(near.count, near)) / len(near)
                found[index] = [
                    _with(one, column_format=share, against_column=usual - share)
                    for one, share in zip(found[index], shares, strict=True)
                ]
    adding = {pair for run in columns + rows for pair in _in_sums(run, found)}
    for index, at in adding:
        found[index] = [_with(one, adds_up=1.0) if n == at else one for n, one in enumerate(found[index])]
    return found


def _runs(boxes: Boxes, down: bool) -> list[list[int]]:
    """The boxes of each column from top to bottom, or of each row from left to right."""
    start, along, stop, _ = (boxes if down else boxes[:, [1, 0, 3, 2]]).T
    heights, order = boxes[:, 3] - boxes[:, 1], np.argsort(along, kind="stable")
    pairs, followed = [], np.zeros(len(boxes), bool)
    for at, one in enumerate(order.tolist()):
        later = order[at + 1 :]
        later = later[: np.searchsorted(along[later], along[one] + LARGEST_STEP * heights[one])] if down else later
        shared = np.minimum(stop[later], stop[one]) - np.maximum(start[later], start[one])
        in_line = later[shared > 0.5 * np.minimum(stop[later] - start[later], stop[one] - start[one])]
        if len(in_line) and not followed[in_line[0]]:
            followed[in_line[0]] = True
            pairs.append((one, in_line[0]))
    runs: dict[int, list[int]] = {}
    groups = group(len(boxes), *np.array(pairs, np.intp).reshape(-1, 2).T)
    for one in order.tolist():
        runs.setdefault(groups[one], []).append(one)
    return [run for run in runs.values() if len(run) > 2]


def _in_sums(run: list[int], choices: Sequence[list[Option]]) -> Iterator[tuple[int, int]]:
    """The slots and options in each stretch of a row or column whose first or last number is the sum of the rest.

    At most one number of a sum may take a reading other than its likeliest.
    """
    ranked = [_ranked_values(choices[index]) for index in run]
    values = [own[0][0] if own else Decimal("NaN") for own in ranked]
    for total, own in enumerate(ranked):
        if not own or abs(values[total]).scaleb(-int(values[total].as_tuple().exponent)) < SMALLEST_TOTAL:
            continue
        for terms in (range(total + 1, len(run))[:MOST_TERMS], range(total - 1, -1, -1)[:MOST_TERMS]):
            # What changing one reading would add to the terms less the total.
            changes = {values[total] - value: (total, at) for value, at in reversed(own)}
            for count, (term, so_far) in enumerate(zip(terms, accumulate(values[n] for n in terms), strict=True), 1):
                if not ranked[term]:
                    break
                changes = {value - values[term]: (term, at) for value, at in ranked[term][:0:-1]} | changes
                if count > 1 and values[term] and (change := changes.get(values[total] - so_far)):
                    chosen = {n: ranked[n][0][1] for n in (total, *terms[:count])} | dict([change])
                    yield from ((run[n], at) for n, at in chosen.items())


def _ranked_values(own: list[Option]) -> list[tuple[Decimal, int]]:
    """The value and index of each option that may be tried in a sum, the likeliest first."""
    ranked = sorted(zip(probabilities(own), range(len(own)), strict=True), reverse=True)
    values = ((_value(own[at].text), at) for probability, at in ranked if probability >= LEAST_LIKELY)
    return [(value, at) for value, at in values if value is not None]


def _is_numeric(own: list[Option]) -> bool:
    """Whether a slot holds a number, though its likeliest reading may have a wrong mark in it, or be `a` for 8."""
    if any(_value(one.text) is not None for one in own) and is_number(_best(own).text):
        return True
    return any(looks_like_digits(one.text) for one in own) and len(_best(own).text) <= 2


def _best(own: list[Option]) -> Option:
    return own[int(np.argmax(probabilities(own)))]


@lru_cache(1 << 14)
def _value(text: str) -> Decimal | None:
    quantity = parse_quantity(text)
    try:
        return Decimal(quantity.value.replace(",", ".")) if quantity else None
    except InvalidOperation:
        return None


@lru_cache(1 << 14)
def _format(text: str) -> tuple[str, int] | None:
    """The decimal mark and the count of decimals."""
    if (quantity := parse_quantity(text)) is None:
        return None
    mark = "," if "," in quantity.value else "."
    whole, _, decimals = quantity.value.partition(mark)
    # A long number whose digits are not grouped differs from its neighbours that are.
    return ("ungrouped", 0) if not decimals and quantity.digits == whole and len(whole) > 3 else (mark, len(decimals))


def _with(option: Option, **evidence: float) -> Option:
    return option._replace(evidence={**option.evidence, **evidence})
