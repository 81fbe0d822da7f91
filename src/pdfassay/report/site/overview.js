// The first screen: which reports can be used, and what must be looked at.

import { address, link } from "./address.js";
import { smallStrip } from "./charts.js";
import { saveButton } from "./csv.js";
import { counts, live, overview, reports, rowsOf, settings } from "./data.js";
import { aside, code, h, heading, joined, named, section } from "./dom.js";
import { count, number, sum, tally } from "./format.js";
import { budgetNote, reportLink } from "./links.js";
import { badge, pagesIn, state, VERDICTS } from "./states.js";
import {
  confidenceColumn,
  dataTable,
  EVERYTHING,
  filtersFor,
  numberColumn,
  shareColumn,
  stateColumn,
} from "./table.js";
import { kindsIn, troubleText, verdictReason } from "./trouble.js";
import { unappliedSection } from "./unapplied.js";

const hasProblem = (report) => report.page_count_error != null;

export function overviewView() {
  if (!reports.length)
    return [
      heading("The corpus is empty"),
      aside("Put PDFs in ", code("pdfs/"), " or text in ", code("texts/"), " under the data folder, and run again."),
      lookAt(),
    ];
  const sizes = new Map(tally(reports.map((report) => report.verdict)));
  const usable = (sizes.get("ready") ?? 0) + (sizes.get("care") ?? 0);
  const tiles = Object.entries(VERDICTS).map(([key, verdict]) =>
    h(
      `a.tile.${sizes.has(key) ? verdict.tone : "zero"}`,
      { href: address("reports", { show: key }) },
      h("b", null, number(sizes.get(key) ?? 0)),
      badge(verdict),
      h("small", null, verdict.meaning),
    ),
  );
  const pages = sum(reports.map((report) => report.strip.length));
  const byOcr = sum(reports.map((report) => report.ocr_pages ?? 0));
  const effort =
    settings.quality === "fast"
      ? ". With quality=fast no OCR is run, so scans and damaged pages were not read again."
      : `, ${byOcr ? number(byOcr) : "none"} read by OCR.`;
  return [
    h(
      "div.summary",
      null,
      h(
        "div",
        null,
        heading(`${number(usable)} of ${count(reports.length, "report")} can be used`),
        aside(count(pages, "page"), effort),
        h("div.tiles", null, tiles),
        ranking(),
      ),
      lookAt(),
    ),
    section("Reports", reportsTable()),
    unappliedSection(),
    h(
      "footer",
      null,
      aside(
        `A report is not usable if more than ${number(100 * settings.report_max_quarantined)}% of its pages that are not empty are quarantined, if it has no text, or if its page count is not confirmed. A dash is a value that could not be measured.`,
      ),
      budgetNote(),
    ),
  ];
}

function lookAt() {
  const pagesOf = (letter) => sum(reports.map((report) => pagesIn(report.strip, letter)));
  const failedAnchors = sum(Object.values(counts.anchors)) - (counts.anchors.verified ?? 0);
  const items = [
    [
      reports.filter((report) => report.verdict === "failed").length,
      "file",
      "could not be read",
      "bad",
      address("reports", { show: "failed" }),
    ],
    [reports.filter(hasProblem).length, "page count", "not confirmed", "bad", address("reports", { show: "count" })],
    [pagesOf("Q"), "page", "quarantined", "bad", address("pages", { show: "Q" })],
    [failedAnchors, "anchor", "failed", "bad", address("anchors")],
    [counts.audited.Fail, "converted page", "failed the audit", "bad", address("audit", { show: "Fail" })],
    [overview.reviews.length, "review", "lapsed or did not apply", "warn", address("reviews")],
    [overview.corrections.length, "correction", "did not apply", "warn", address("reviews")],
    [
      live && sum(reports.map((report) => report.damaged_numerals ?? 0)),
      "damaged numeral",
      "to settle",
      "warn",
      address("queue"),
    ],
    [counts.audited.Review, "converted page", "to review", "warn", address("audit", { show: "Review" })],
    [counts.bad_handles, "anchor", "with a handle that does not match", "warn", address("anchors", { show: "handle" })],
    [pagesOf("B"), "page", "doubtful", "warn", address("pages", { show: "B" })],
    [pagesOf("S"), "page", "damaged in places", "spot", address("pages", { show: "S" })],
    [pagesOf("U"), "page", "with words not checked", "spot", address("pages", { show: "U" })],
    [counts.audited.Skipped, "page audit", "skipped", "none", address("audit", { show: "skipped" })],
  ].filter(([size]) => size);
  const signs = { bad: "✕", warn: "!", spot: "•", none: "–" };
  const item = ([size, noun, what, tone, href]) =>
    h("li", null, h("a", { href }, badge(state([h("b", null, count(size, noun)), ` ${what}`], tone, signs[tone]))));
  return h(
    "section.look",
    null,
    h("h2", null, "To look at"),
    items.length ? h("ul", null, items.map(item)) : aside("Nothing was flagged."),
  );
}

function ranking() {
  const ranked = rowsOf(overview.converters).filter((converter) => converter.rank != null);
  const entry = (one) => [`${one.rank}.\u00a0`, link("audit", {}, named(one.converter))];
  return ranked.length > 1 && h("p.aside.ranking", null, "Converters, best first: ", joined(ranked.map(entry), ", "));
}

function reportsTable() {
  const order = Object.keys(VERDICTS);
  const columns = [
    {
      title: "Report",
      value: (report) => report.document,
      show: (report) => [reportLink(report.document), h("small", null, verdictReason(report))],
    },
    {
      ...stateColumn("Verdict", VERDICTS, (report) => report.verdict),
      value: (report) => order.indexOf(report.verdict) * (reports.length + 1) + (report.rank ?? reports.length),
    },
    numberColumn("Pages", "pages"),
    {
      title: "By page",
      value: (report) => report.quarantined_pages / report.pages || 0,
      show: (report) => smallStrip(report.strip),
      hint: "Taller is worse. Sorts by the share of pages quarantined.",
    },
    confidenceColumn({ hint: "Mean of the pages that have text, from 0 to 100." }),
    shareColumn("Wrong words", "est_word_error", { hint: "Estimated share of words that are wrong." }),
    numberColumn("Damaged numerals", "damaged_numerals", {
      hint: "Numerals with a letter in place of a digit, or that a second reading did not confirm.",
    }),
    numberColumn("Words a\u00a0page", "words_per_page"),
    numberColumn("OCR pages", "ocr_pages"),
  ];
  const filters = {
    ...EVERYTHING,
    usable: { label: "Can be used", test: (report) => order.indexOf(report.verdict) < 2 },
    ...filtersFor(VERDICTS, (report) => report.verdict),
    count: { label: "Page count", test: hasProblem },
  };
  const saved = ["document", "verdict", "rank", "pages", "quarantined_pages", "confidence", "est_word_error"];
  const tools = (matching) => saveButton("shortlist.csv", saved, matching);
  const text = (report) =>
    [
      report.document,
      report.title,
      VERDICTS[report.verdict].label,
      verdictReason(report),
      troubleText(report, kindsIn(report.all_damage)),
    ].join(" ");
  return dataTable({
    rows: reports,
    noun: "report",
    columns,
    sorted: "Verdict",
    filters,
    text,
    key: (report) => report.document,
    tools,
  });
}
