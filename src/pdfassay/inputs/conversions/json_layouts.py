"""The JSON that converters write, as Markdown with a page number."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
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
_KNOWN = "Docling, Marker, MinerU, olmOCR, Mistral OCR, LlamaParse, pymupdf4llm, Azure or ADA"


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
    elif "page_idx" in value and "blocks" in value:
        yield int(value["page_idx"]) + 1, "\n\n".join(_mineru(block, depth_left) for block in value["blocks"])
    elif "block_type" in value or "blocks" in value:
        yield from _parts(value.get("children") or value.get("blocks") or [], _deeper(depth_left))
    elif "pdf_page_numbers" in value.get("attributes", ()):
        yield from (
            (int(page), value["text"][start:end]) for start, end, page in value["attributes"]["pdf_page_numbers"]
        )
    else:
        yield _page_record(value)


def _deeper(depth_left: int) -> int:
    if depth_left <= 0:
        raise InputError("blocks nest deeper than max_markdown_nesting allows")
    return depth_left - 1


def _page_record(record: dict[str, Any]) -> Part:
    if "md_text" in record:  # ADA
        return int(record["page_id"]), record["md_text"] or ""
    if "page_idx" in record:  # MinerU
        fields = (record[name] for name in _MINERU_FIELDS if record.get(name))
        return int(record["page_idx"]) + 1, "\n\n".join(f if isinstance(f, str) else "\n".join(f) for f in fields)
    if "markdown" in record and "index" in record:
        return int(record["index"]) + 1, _mistral(record)
    # LlamaParse, pymupdf4llm, and any other list of pages or chunks.
    places = (record, record.get("metadata") or {})
    page = next((place[key] for place in places for key in ("page", "page_number") if key in place), None)
    texts = [record[key] for key in ("md", "markdown", "md_content", "text") if key in record]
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
    text = page["markdown"]
    for table in page.get("tables") or ():
        text = text.replace(f"[{table['id']}]({table['id']})", table["content"])
    return "\n\n".join(filter(None, (page.get("header"), text, page.get("footer"))))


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
    rows = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: (cell["start_row_offset_idx"], cell["start_col_offset_idx"])):
        rows[cell["start_row_offset_idx"]].append(f"<td>{html.escape(cell['text'], quote=False)}</td>")
    return "\n".join(f"<tr>{''.join(row)}</tr>" for row in rows.values())
