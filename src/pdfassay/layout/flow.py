"""Keeping a sentence whole where it runs on from one region to another, past captions and footnotes."""

from statistics import median

from pdfassay.layout.pieces import BLANK, NEAR, SAME_SIZE, Piece, Row, usual_drop
from pdfassay.text.captions import opens_caption
from pdfassay.text.sentences import is_open

Region = list[Row]

ROUGHLY_SAME_SIZE = 0.2  # share by which the height of a single line varies in OCR
BODY_LINES = 3


def in_flow(regions: list[Region]) -> list[Region]:
    if len(regions) < 2:
        return regions
    ordered: list[Region] = []
    held: list[Region] = []  # footnotes, which wait for the last column
    for region in _follow_engine(regions):
        if ordered and region[0][0].middle < ordered[-1][-1][0].middle:
            *ordered[-1:], foot = _step_over(ordered[-1], region)
            held.append(foot)
        else:
            ordered += [*held, region]
            held = []
    return [region for region in ordered + held if region]


def runs_on(end: Piece, start: Piece) -> bool:
    """Whether a line breaks off in mid-sentence, in the type that another starts in."""
    return end.wide and abs(end.height - start.height) < ROUGHLY_SAME_SIZE * end.height and is_open(end.text)


def _follow_engine(regions: list[Region]) -> list[Region]:
    """Where the text runs on in the region that the engine gave next, read that one next, whatever lies between."""
    starts = {region[0][0].first: number for number, region in enumerate(regions)}
    ordered: dict[int, Region] = {}
    for number in range(len(regions)):
        while number not in ordered:
            region = ordered[number] = regions[number]
            following = starts.get(region[-1][-1].stop, number)
            end, start = region[-1][-1], regions[following][0][0]
            sure = start.text[0].islower() or min(len(region), len(regions[following])) >= BODY_LINES
            below = _is_next_line(region[-1], regions[following][0])
            if following > number + 1 and number + 1 not in ordered:
                beside = regions[number + 1][:BODY_LINES]
                if beside[0][0].text[0].islower() and not start.text[0].islower() and runs_on(end, beside[0][0]):
                    break
                # Under a title, the first column comes first.
                below = below and not any(_share_width(region[-1], row) for row in beside)
            if (sure and runs_on(end, start)) or below:
                number = following
    return list(ordered.values())


def _is_next_line(row: Row, below: Row) -> bool:
    return 0 < below[0].middle - row[0].middle < NEAR * row[0].height and _share_width(row, below)


def _share_width(row: Row, other: Row) -> bool:
    return other[0].left < row[-1].right and row[0].left < other[-1].right


def _step_over(left: Region, right: Region) -> list[Region]:
    """Two columns in parts, the last of which is the left one's foot.

    What stands between the end of one column's text and the start of the next one's is moved, if it splits a sentence.
    """
    end = left[-1][-1]
    resumed = next((number for number, row in enumerate(right) if row[0].first == end.stop), 0)
    if resumed and right[resumed][0].text[0].islower() and runs_on(end, right[resumed][0]):
        # The engine, too, went on below whatever heads the column.
        head, text = right[:resumed], right[resumed:]
        stop = _paragraph_end(_blocks(text)[0])
        return [left, text[:stop], head, text[stop:], []] if text[stop:] else [left, text, head, []]
    lefts, rights = _blocks(left), _blocks(right)
    # Notes and captions are smaller than the text, and may fill most of two short columns.
    sizes = sorted(size for block in lefts + rights for size in [_size(block)] * sum(row[0].wide for row in block))
    body = sizes[len(sizes) * 3 // 4] if sizes else 0.0
    ours, theirs = (
        [number for number, block in enumerate(blocks) if _is_body(block, body)] for blocks in (lefts, rights)
    )
    start = right[0][0]
    if not ours or not theirs:
        return [left, right, []]
    # A footnote without a full stop seems to run on as well.
    is_note = ours[-1] < len(lefts) - 1 and _is_aside(lefts[-1], body) and runs_on(lefts[ours[-1]][-1][-1], start)
    if start.wide and start.text[0].islower() and runs_on(end, start) and not is_note:
        return [left, right, []]
    left_head, left_text, foot = (
        _join(lefts[: ours[0]]),
        _join(lefts[ours[0] : ours[-1] + 1]),
        _join(lefts[ours[-1] + 1 :]),
    )
    head, text = _join(rights[: theirs[0]]), _join(rights[theirs[0] :])
    if not (runs_on(left_text[-1][-1], text[0][0]) and all(_is_aside(part, body) for part in (foot, head) if part)):
        left_text, foot = left_text + foot, []
        if not (head and left_head and _is_aside(head, body) and _is_aside(left_head, body)):
            return [left, right, []]
    if not head:
        return [left_head + left_text, text, foot]
    if left_head and _is_aside(left_head, body):
        return [left_head, head, left_text, text, foot]  # figures side by side above the text
    stop = _paragraph_end(rights[theirs[0]])
    return [part for part in (left_head + left_text, text[:stop], head, text[stop:]) if part] + [foot]


def _blocks(region: Region) -> list[Region]:
    """Rows between blank lines."""
    blank = BLANK * usual_drop(region)
    blocks = [[region[0]]]
    for row in region[1:]:
        if row[0].middle - blocks[-1][-1][0].middle > blank:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _join(blocks: list[Region]) -> Region:
    return [row for block in blocks for row in block]


def _size(block: Region) -> float:
    return median([row[0].height for row in block])


def _is_body(block: Region, body: float) -> bool:
    return (
        abs(_size(block) - body) < SAME_SIZE * body
        and 2 * sum(len(row) == 1 and row[0].wide for row in block) >= len(block)
        and not _is_caption(block[0])
    )


def _is_aside(rows: Region, body: float) -> bool:
    """Whether these rows hold a caption or small print. A formula or a heading has neither, and stays in its place."""
    small = sum(row[0].wide and row[0].height < (1 - SAME_SIZE) * body for row in rows)
    return small >= min(2, len(rows)) or any(map(_is_caption, rows))


def _is_caption(row: Row) -> bool:
    return opens_caption(row[0].text)


def _paragraph_end(block: Region) -> int:
    margin = max(row[-1].right for row in block)
    for number, row in enumerate(block, 1):
        if row[-1].right < margin - 2 * row[-1].height and not is_open(row[-1].text):
            return number
    return len(block)
