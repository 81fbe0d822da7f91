// Conversions: the ranking of converters, each converted report, and one page beside its Markdown.

import { address, chosen, link } from "./address.js";
import { pageStrip } from "./charts.js";
import { counts, loadCase, loadDetails, loadPart, overview, plain, reportsByName, rowsOf, settings } from "./data.js";
import { aside, code, crumbs, h, heading, joined, named, notice, section } from "./dom.js";
import { count, number, percent, sum } from "./format.js";
import { budgetNote, fileLinks, reportLink, unknownView } from "./links.js";
import { imagePane, linkedPanes, pane, stepper } from "./panes.js";
import { serveHint, whyNoImage } from "./picture.js";
import { AUDIT_STATES, badge } from "./states.js";
import { dataTable, EVERYTHING, numberColumn, plainTable, shareColumn, stateColumn } from "./table.js";
import { textView } from "./text.js";
import { uncheckedNote } from "./trouble.js";

const FINDING_NOUNS = {
  hallucinations: "hallucination",
  omissions: "omission",
  changed_numbers: "changed number",
  changed_words: "changed word",
  misplaced: "misplacement",
  repetitions: "repetition",
};

const auditReason = (row) => [row.reason && plain("audit", row.reason), row.error].filter(Boolean).join(" ");
const conversionAddress = (converter, name, page, more) =>
  address("conversion", { converter, document: name, page, ...more });
// The pages that Next goes through, by the filter of the list that led to them.
const STEPPED = new Map([
  ["Fail", ["Fail"]],
  ["Review", ["Review"]],
  ["skipped", ["Skipped"]],
  ["Pass", ["Pass"]],
]);

export async function auditView() {
  const rows = rowsOf((await loadPart(overview.conversions)).conversions);
  const audited = sum(Object.values(counts.audited)) - (counts.audited.Skipped ?? 0);
  const name = (row) =>
    reportsByName.get(row.document)?.strip
      ? h(
          "a",
          { href: conversionAddress(row.converter, row.document, null, { only: chosen().show }) },
          named(row.document),
        )
      : named(row.document);
  const columns = [
    { title: "Report", value: (row) => row.document, show: (row) => [name(row), h("small", null, auditReason(row))] },
    { title: "Converter", value: (row) => row.converter, show: (row) => named(row.converter) },
    stateColumn("Status", AUDIT_STATES, (row) => row.status),
    ...statusColumns(),
  ];
  const filters = {
    ...EVERYTHING,
    Fail: { label: "Fail", test: (row) => row.status === "Fail" },
    Review: { label: "Pages to review", test: (row) => row.status === "Review" || row.review > 0 },
    skipped: { label: "Pages skipped", test: (row) => row.status === "Skipped" || row.skipped > 0 },
    Pass: { label: "Pass", test: (row) => row.status === "Pass" },
  };
  const text = (row) => `${row.converter} ${row.document} ${auditReason(row)}`;
  const skipped = [{ title: "Why", value: ([reason]) => plain("audit", reason) }, numberColumn("Pages or files", 1)];
  return [
    heading(
      audited
        ? `${number(counts.audited.Pass ?? 0)} of ${count(audited, "audited page")} passed`
        : "No page could be audited",
    ),
    section(
      "Converters",
      plainTable(converterColumns(), rowsOf(overview.converters)),
      aside("Counts are of pages. The score is taken on the pages that were audited for every ranked converter."),
    ),
    section(
      "Conversions",
      dataTable({ rows, noun: "conversion", columns, sorted: "Status", filters, text, key: (row) => row.document }),
    ),
    counts.skipped.length > 0 && section("Not audited, so not passed", plainTable(skipped, counts.skipped)),
    budgetNote(),
  ];
}

function statusColumns() {
  return Object.entries({ Pass: "passed", Review: "review", Fail: "failed", Skipped: "skipped" }).map(([title, name]) =>
    numberColumn(title, name, { hint: "Pages" }),
  );
}

function converterColumns() {
  const found = (row) =>
    Object.entries(FINDING_NOUNS)
      .filter(([name]) => row[name])
      .map(([name, noun]) => count(row[name], noun));
  const lacking = (row) => row.missing_documents > 0 && `${count(row.missing_documents, "report")} not converted`;
  return [
    numberColumn("Rank", "rank", {
      show: (row) => [
        number(row.rank),
        row.best_rank !== row.worst_rank && h("small.unbroken", null, `${row.best_rank} to ${row.worst_rank}`),
      ],
      hint: "With the ranks that the intervals allow.",
    }),
    {
      title: "Converter",
      show: (row) => [
        h("b", null, named(row.converter)),
        h("small", null, joined([...found(row), lacking(row)], ", ")),
      ],
    },
    shareColumn("Score", "score", {
      show: (row) => [
        percent(row.score),
        row.score_low != null && h("small.unbroken", null, `${percent(row.score_low)} to ${percent(row.score_high)}`),
      ],
      hint: "1 less the mean harm, with its 95% interval.",
    }),
    shareColumn("Coverage", "coverage", { hint: "Its share of the pages that any converter has." }),
    shareColumn("Pass rate", "pass_rate"),
    ...statusColumns(),
    shareColumn("Recall", "recall", { hint: "Share of the page's text that the conversion has." }),
    shareColumn("Precision", "precision", { hint: "Share of the conversion's text that the page has." }),
  ];
}

function auditStrip(converter, name, rows, current) {
  const cell = (row) => ({
    page: row.page,
    state: AUDIT_STATES[row.status],
    href: conversionAddress(converter, name, row.page),
  });
  return pageStrip(rows.filter((row) => row.page != null).map(cell), `Pages by ${converter}`, current);
}

export function auditStrips(report, { audited }) {
  const strips = [...new Set(audited.map((row) => row.converter))].map((converter) => {
    const rows = audited.filter((row) => row.converter === converter);
    const whole = rows.every((row) => row.reason === "no_conversion")
      ? rows.slice(0, 1)
      : rows.filter((row) => row.page == null);
    return [
      h("h3", null, named(converter)),
      whole.map((row) =>
        h("p", null, badge(AUDIT_STATES[row.status]), " ", auditReason(row), row.file && [" ", code(row.file)]),
      ),
      rows.some((row) => row.page != null && row.reason !== "no_conversion") &&
        auditStrip(converter, report.document, rows),
    ];
  });
  return strips.length > 0 && section("Conversions", strips);
}

export async function conversionView({ converter, document: name, page: given, only, zoom, boxes }) {
  const report = reportsByName.get(name);
  const details = report && (await loadDetails(report));
  const rows = details?.audited.filter((row) => row.converter === converter && row.page != null) ?? [];
  const gravest = Object.keys(AUDIT_STATES)
    .map((status) => rows.find((row) => row.status === status))
    .find(Boolean);
  const stepped = rows.filter((one) => (STEPPED.get(only) ?? ["Fail", "Review"]).includes(one.status));
  const row =
    given == null ? (STEPPED.has(only) && stepped[0]) || gravest : rows.find((one) => one.page === Number(given));
  if (!row) return unknownView();
  const evidence = await loadCase(name, row.page, converter);
  const addressOf = (one) => one && conversionAddress(converter, name, one.page, { only, zoom, boxes });
  const measures = row.recall == null ? [] : [`Recall ${percent(row.recall)}`, `Precision ${percent(row.precision)}`];
  const drawable = details.kind === "pdf" && row.page <= report.strip.length;
  const absence =
    row.findings > 0 &&
    notice(
      `Its ${count(row.findings, "finding")} and its image are beyond the budget (report_pages=${settings.report_pages}). See `,
      code("tables/audit_findings.csv"),
      ". ",
      serveHint(),
    );
  return [
    crumbs(link("audit", {}, "Conversions"), reportLink(name)),
    h(
      "div.title",
      null,
      heading(`Page ${row.page} `, h("small", null, "by ", named(converter))),
      stepper(
        addressOf(stepped.findLast((one) => one.page < row.page)),
        addressOf(stepped.find((one) => one.page > row.page)),
      ),
    ),
    h(
      "p.lead",
      null,
      badge(AUDIT_STATES[row.status]),
      " ",
      row.findings != null && `${row.findings ? count(row.findings, "finding") : "No finding"}. `,
      evidence?.places.some((one) => one.reason === row.reason) ? "" : auditReason(row),
    ),
    uncheckedNote(row, "audit"),
    aside(joined([...measures, row.file && named(row.file), ...fileLinks(report, details, row.page)], " · ")),
    evidence ? conversionPanes(evidence, row.page, drawable) : absence,
    rows.length > 1 && section("Other pages", auditStrip(converter, name, rows, row.page)),
  ];
}

function conversionPanes(evidence, page, drawable) {
  const { places: findings, unlisted, text: markdown, image } = evidence;
  const quoted = (text) => (text ? h("div.quoted", { dir: "auto" }, text) : h("i", null, "nothing"));
  const inContext = (finding) => [
    quoted(finding.markdown_text),
    !markdown && h("small", { dir: "auto" }, finding.context),
  ];
  const what = (finding) =>
    h("button.plain", { type: "button", "data-place": findings.indexOf(finding) }, plain("audit", finding.reason));
  const columns = [
    stateColumn("Severity", AUDIT_STATES, (finding) => finding.severity),
    { title: "Finding", show: what },
    { title: "The page has", show: (finding) => quoted(finding.source_text) },
    { title: "The Markdown has", show: inContext },
    numberColumn("Line", "markdown_line"),
  ];
  const places = findings.map((finding) => ({ ...finding, beside: !finding.source_text }));
  const list = h(
    "div.places.findings",
    null,
    findings.length > 0 && plainTable(columns, findings),
    unlisted > 0 && aside(`${number(unlisted)} more are in `, code("tables/audit_findings.csv"), "."),
    image?.file &&
      places.some((place) => place.beside && place.boxes.length) &&
      aside("A dashed box is the print next to which the Markdown adds text."),
    drawable && !image?.file && aside(whyNoImage(image)),
  );
  const panes = [
    image?.file && imagePane(image, places, page),
    markdown && pane("The Markdown", textView(evidence, places)),
  ];
  return linkedPanes({ list, places, panes });
}
