"""Small documents with one known trap each: how many come out as their label demands."""

import re
import sys

from evaluation.bench import Bench, Record, group_by
from evaluation.markdown import Table, rate
from evaluation.published import read_table, read_texts, read_trusted_texts

# Differences that no label is about: dashes, the two forms of mu, and spaces between Chinese or Japanese characters.
SAME_CHARACTERS = str.maketrans("–—−\u00b5", "---\u03bc")
UNSPACED = re.compile(r"([\u3000-\u9fff]) (?=[\u3000-\u9fff])")


def measure(bench: Bench) -> Table:
    cases, results = bench.labels("cases"), bench.results("cases")
    texts, trusted = read_texts(results), read_trusted_texts(results)
    pages, audits, damage = (group_by(read_table(results, t), "document") for t in ("pages", "audit_pages", "damage"))
    verified = {row["id"] for row in read_table(results, "anchors") if row["status"] == "verified"}
    outcomes = []
    for case in cases:
        document = case["document"]
        text, relied_on = texts.get((document, 1), ""), trusted.get((document, 1))
        warned = document in pages and (relied_on is None or document in damage)
        excused = case["or_flagged"] and warned and not found(case["must_not_contain"], relied_on or "")
        passing = passing_converters(audits.get(document, []))
        unmet = {
            "must_contain": not excused and set(case["must_contain"]) - found(case["must_contain"], text),
            "must_not_contain": not excused and found(case["must_not_contain"], text),
            "must_verify": set(case["must_verify"]) - verified,
            "must_not_verify": set(case["must_not_verify"]) & verified,
            "must_pass": set(case["must_pass"]) - passing,
            "must_not_pass": set(case["must_not_pass"]) & passing,
            "sound": case["sound"] and any(page["quarantined"] for page in pages.get(document, [])),
        }
        if broken := [demand for demand, failures in unmet.items() if failures]:
            print(f"{document} fails {', '.join(broken)}", file=sys.stderr)
        outcomes.append(not broken)
    return [{"Traps handled": rate(outcomes)}]


def found(phrases: list[str], text: str) -> set[str]:
    flat = UNSPACED.sub(r"\1", " ".join(text.translate(SAME_CHARACTERS).split()))
    return {phrase for phrase in phrases if phrase in f" {flat} "}


def passing_converters(audits: list[Record]) -> set[str]:
    return {row["converter"] for row in audits} - {row["converter"] for row in audits if row["status"] != "Pass"}
