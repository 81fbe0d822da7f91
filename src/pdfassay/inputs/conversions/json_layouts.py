"""The JSON that converters write, as Markdown with a page number."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from pdfassay.errors import InputError

Part = tuple[int | None, str]  # a page, from 1, and some of its Markdown

_MARKER_PAGE = re.compile(r"/page/(\d+)/")
_MARKER_CHILD = re.compile(r"<content-ref src=['\"]([^'\"]+)['\"]>\s*</content-ref>")
_MINERU_FIELDS = (
    *("table_caption", "code_caption", "text", "list_items", "code_body", "table_body", "table_footnote"),
    *("image_caption", "img_caption", "chart_caption", "image_footnote", "img_footnote", "chart_footnote"),
)
# Keys under which Azure, LlamaParse and Docling's server return the result, the best first.
_ENVELOPES = ("analyzeResult", "markdown", "text", "json_content")
_MINERU_SPANS = ("text", "equation_inline", "code_inline", "hyperlink")
_KNOWN = "Docling, Marker, MinerU, olmOCR, Mistral OCR, LlamaParse, pymupdf4llm, Unstructured, Azure or ADA"
_LONGEST_SPAN = 50  # of a cell, which bounds the growth of the text
_TEXT_KEYS = ("md", "markdown", "md_content", "text")
# What stands under these keys is not the text of the page, or is a copy of it that the converter did not choose.
_NOT_CONTENT = ("metadata", "error", "message", "images", "img_path", "toc_items", "fulltext", "warnings")


def json_parts(value: Any, max_nesting: int) -> list[Part]:
    """Raises InputError for a layout that is not known, or that lacks what its converter always writes."""
    try:
        parts = list(_parts(value, max_nesting))
    except (KeyError, IndexError, TypeError, AttributeError, ValueError, OverflowError) as error:
        raise InputError(f"the JSON is not as {_KNOWN} write it ({type(error).__name__}: {error})") from error
    if not all(isinstance(text, str) for _, text in parts):
        raise InputError("the text of a page is not a string")
    return parts


def _parts(value: Any, depth_left: int) -> Iterator[Part]:
    if isinstance(value, list):
        for record in value:
            yield from _parts(record, _deeper(depth_left))
    elif inner := next((value[key] for key in _ENVELOPES if isinstance(value.get(key), dict)), None):
        yield from _parts(inner, _deeper(depth_left))
    elif "document" in value and "status" in value:
        yield from _parts(value["document"], _deeper(depth_left))
    elif "texts" in value and "body" in value:
        yield from _docling(value, value["body"], set(), depth_left)
    elif "content" in value and "pages" in value:
        yield from _azure(value)
    elif isinstance(value.get("pages"), list):
        yield from _parts(value["pages"], _deeper(depth_left))
    elif "html" in value and (page := _MARKER_PAGE.match(value["id"])):
        yield int(page[1]) + 1, _marker(value, depth_left)
    elif "block_type" in value or (value.get("blocks") and value.keys().isdisjoint(("page_idx", "index", *_TEXT_KEYS))):
        yield from _parts(value.get("children") or value.get("blocks") or [], _deeper(depth_left))
    elif "pdf_page_numbers" in value.get("attributes", ()):
        yield from (
            (int(page), value["text"][start:end]) for start, end, page in value["attributes"]["pdf_page_numbers"]
        )
    else:
        number, text = _page_record(value, depth_left)
        if isinstance(text, str) and not text.strip() and (key := _key_of_prose(value, depth_left)):
            raise InputError(f"the JSON is not as {_KNOWN} write it: a page has text under `{key}`, which is not read")
        yield number, text


def _key_of_prose(value: Any, depth_left: int, key: str = "") -> str | None:
    """The first key, at any depth, under which several words stand."""
    if isinstance(value, str):
        return key if len(value.split(maxsplit=2)) > 2 or (key in ("content", *_TEXT_KEYS) and value.strip()) else None
    inner = (
        value.items() if isinstance(value, dict) else ((key, item) for item in value) if isinstance(value, list) else ()
    )
    found = (_key_of_prose(item, _deeper(depth_left), name) for name, item in inner if name not in _NOT_CONTENT)
    return next(filter(None, found), None)


def _deeper(depth_left: int) -> int:
    if depth_left <= 0:
        raise InputError("blocks nest deeper than max_markdown_nesting allows")
    return depth_left - 1


def _page_record(record: dict[str, Any], depth_left: int) -> Part:
    if "md_text" in record:  # ADA
        return int(record["page_id"]), record["md_text"] or ""
    if "page_idx" in record and "blocks" in record:
        return int(record["page_idx"]) + 1, "\n\n".join(_mineru(block, depth_left) for block in record["blocks"])
    if "page_idx" in record:  # MinerU's content list
        fields = (record[name] for name in _MINERU_FIELDS if record.get(name))
        return int(record["page_idx"]) + 1, "\n\n".join(f if isinstance(f, str) else "\n".join(f) for f in fields)
    if "index" in record and ("markdown" in record or "blocks" in record):
        return int(record["index"]) + 1, _mistral(record)
    if "boxes" in record and "page_number" in record:
        return int(record["page_number"]), "\n\n".join(map(_pymupdf4llm, record["boxes"]))
    # LlamaParse, Unstructured, pymupdf4llm's chunks, and any other list of pages or chunks.
    places = (record, record.get("metadata") or {})
    page = next((place[key] for place in places for key in ("page", "page_number") if key in place), None)
    texts = [record[key] for key in _TEXT_KEYS if key in record]
    if table := places[1].get("text_as_html"):
        texts.insert(0, table)
    if texts or record.get("success") is False:
        return None if page is None else int(page), next((text for text in texts if text is not None), "")
    raise InputError(f"the JSON is not as {_KNOWN} write it: a record has only the keys {', '.join(list(record)[:8])}")


def _mineru(block: dict[str, Any], depth_left: int) -> str:
    """From version 4, the content of a block is Markdown, or a list of blocks or of the spans of a paragraph."""
    content = block.get("content") or ""
    if isinstance(content, list):
        spans = all(part["type"] in _MINERU_SPANS for part in content)
        content = ("" if spans else "\n\n").join(_mineru(part, _deeper(depth_left)) for part in content)
    elif block.get("type", "").startswith("equation") and content and not content.startswith("$"):
        content = f"$${content}$$"
    captions, footnotes = ([note["content"] for note in block.get(key, ())] for key in ("captions", "footnotes"))
    return "\n\n".join([*captions, content, *footnotes])


def _mistral(page: dict[str, Any]) -> str:
    """On request, Mistral moves tables, header and footer out of the Markdown."""
    text = page.get("markdown") or "\n\n".join(block["content"] for block in page.get("blocks") or ())
    for table in page.get("tables") or ():
        text = text.replace(f"[{table['id']}]({table['id']})", table["content"])
    return "\n\n".join(filter(None, (page.get("header"), text, page.get("footer"))))


def _pymupdf4llm(box: dict[str, Any]) -> str:
    if table := box.get("table"):
        return str(table.get("html") or table["markdown"] or "")
    lines = (_line_of_spans(line["spans"]) for line in box.get("textlines") or ())
    return html.escape("\n".join(lines), quote=False)


def _line_of_spans(spans: list[dict[str, Any]]) -> str:
    """Spans are stripped of their spaces, so a gap between their boxes stands for one."""
    gaps = (after["bbox"][0] - before["bbox"][2] > 0.1 * after["size"] for before, after in pairwise(spans))
    return "".join(" " * gap + span["text"] for span, gap in zip(spans, chain([False], gaps), strict=False))


def _azure(result: dict[str, Any]) -> Iterator[Part]:
    content = result["content"]
    # The older Python SDK renames keys in to_dict.
    numbers = [int(page.get("pageNumber") or page["page_number"]) for page in result["pages"]]
    if "<!-- PageBreak -->" in content:
        # Offsets may count UTF-16 units or whole graphemes, so the marks are the safer guide.
        texts = content.split("<!-- PageBreak -->")
        if len(texts) == len(result["pages"]):
            yield from zip(numbers, texts, strict=True)
            return
    for number, page in zip(numbers, result["pages"], strict=True):
        spans = (content[span["offset"] : span["offset"] + span["length"]] for span in page["spans"])
        yield number, "\n".join(spans)


def _marker(block: dict[str, Any], depth_left: int) -> str:
    children = {child["id"]: child for child in block.get("children") or ()}
    # A child is used once, so that references cannot multiply the text.
    return _MARKER_CHILD.sub(
        lambda ref: _marker(children.pop(ref[1]), _deeper(depth_left)) + "\n" if ref[1] in children else "",
        block["html"],
    )


def _docling(document: dict[str, Any], item: dict[str, Any], seen: set[str], depth_left: int) -> Iterator[Part]:
    places = item.get("prov") or []
    page = int(places[0]["page_no"]) if places else None
    if "text" in item:
        text = item["text"]
        if item.get("label") == "formula":
            yield page, f"$${text}$$" if text else item.get("orig", "")
        else:
            # A paragraph that runs over a page has one place for each part.
            starts = [0, *(place["charspan"][0] for place in places[1:])]
            for place, start, end in zip(places or [None], starts, [*starts[1:], len(text)], strict=True):
                marker = f"{item['marker']} " if item.get("marker") and not start else ""
                yield place and int(place["page_no"]), html.escape(marker + text[start:end], quote=False)
    elif "table_cells" in (item.get("data") or ()):
        yield page, _docling_table(item["data"]["table_cells"])
    rich_cells = {cell["ref"]["$ref"] for cell in (item.get("data") or {}).get("table_cells", ()) if cell.get("ref")}
    for child in (*item.get("children", ()), *item.get("captions", ()), *item.get("footnotes", ())):
        address = child["$ref"]
        if address not in seen and address not in rich_cells:
            seen.add(address)
            _, collection, index = address.split("/")
            yield from _docling(document, document[collection][int(index)], seen, _deeper(depth_left))


def _docling_table(cells: list[dict[str, Any]]) -> str:
    """Docling lists no empty cells, so they are put in where a row has a gap."""
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for cell in cells:
        row, column = cell["start_row_offset_idx"], cell["start_col_offset_idx"]
        down, across = (min(cell.get(key, 1), _LONGEST_SPAN) for key in ("row_span", "col_span"))
        for below in range(row, row + down):
            rows[below] |= dict.fromkeys(range(column, column + across), "")
        rows[row][column] = f'<td rowspan="{down}" colspan="{across}">{html.escape(cell["text"], quote=False)}</td>'
    lines = []
    for _, own in sorted(rows.items()):
        gaps = (min(after - before - 1, _LONGEST_SPAN) for before, after in pairwise([-1, *sorted(own)]))
        lines.append("".join("<td></td>" * gap + own[at] for gap, at in zip(gaps, sorted(own), strict=True)))
    return "<table>" + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
