"""Whether the verdict on an anchor is the one that its label calls for."""

from evaluation.bench import Record, group_by
from evaluation.markdown import Row, rate

TRUE_KINDS = ("right", "spans_pages")


def verdict_is_right(label: Record, verdict: Record) -> bool:
    match label["kind"]:
        case "right":
            return verdict["status"] == "verified" and verdict["found_page"] == label["page"]
        case "spans_pages":
            return verdict["status"] == "verified" and bool(verdict["spans_pages"])
        case "wrong_page":
            return verdict["status"] == "wrong_page" and verdict["found_page"] == label["page"]
        case _:
            return verdict["status"] == "not_found"


def anchor_accuracy(labels: list[Record], verdicts: list[Record]) -> Row:
    """An anchor without a verdict counts as wrong."""
    by_id = {verdict["id"]: verdict for verdict in verdicts}
    judged = []
    for label in labels:
        verdict = by_id.get(label["id"], {"status": None})
        judged.append(label | {"right": verdict_is_right(label, verdict), "verified": verdict["status"] == "verified"})
    return {
        **{f"`{kind}`": rate(one["right"] for one in ones) for kind, ones in group_by(judged, "kind").items()},
        "All verdicts right": rate(one["right"] for one in judged),
        "False anchors verified": rate(one["verified"] for one in judged if one["kind"] not in TRUE_KINDS),
    }
