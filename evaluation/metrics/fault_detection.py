"""How many faulty and clean converted pages an audit raises."""

from evaluation.bench import Record, group_by
from evaluation.markdown import Row, rate


def fault_detection(pages: list[Record]) -> Row:
    """`pages` are labels with `raised`. Kinds of fault that were ever missed are named."""
    faulty = [page for page in pages if page["kind"] != "clean"]
    missed = {kind: [not page["raised"] for page in ones] for kind, ones in group_by(faulty, "kind").items()}
    named = [f"`{kind}` {sum(flags)}/{len(flags)}" for kind, flags in missed.items() if any(flags)]
    return {
        "Faults caught": rate(page["raised"] for page in faulty),
        "False alarms": rate(page["raised"] for page in pages if page["kind"] == "clean"),
        "Missed": "Every kind" if len(named) == len(missed) > 1 else ", ".join(named) or "None",
    }
