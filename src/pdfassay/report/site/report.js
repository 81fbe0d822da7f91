// One report: its figures, its charts and its pages.

import { link } from "./address.js";
import { auditStrips } from "./audit.js";
import { confidenceChart, lineLengthChart } from "./charts.js";
import { live, loadDetails, loadPart, overview, plain, reports, reportsByName, rowsOf, unlessMissing } from "./data.js";
import { aside, crumbs, facts, h, heading, joined, named, section } from "./dom.js";
import { number, percent, score, UNMEASURED } from "./format.js";
import { fileLinks, missingNotice, pageLink, unknownView } from "./links.js";
import { pageList, reportStrip } from "./pages.js";
import { badge, VERDICTS } from "./states.js";
import { dataTable, numberColumn, plainTable } from "./table.js";
import { causeOf, stateOf, uncheckedOf, verdictReason } from "./trouble.js";
import { unappliedSection } from "./unapplied.js";

export async function reportView({ document: name }) {
  const report = reportsByName.get(name);
  if (!report) return unknownView();
  const details = await loadDetails(report).catch(unlessMissing);
  const top = [
    crumbs(link("reports", {}, "Reports")),
    heading(named(name)),
    h("p.lead", null, badge(VERDICTS[report.verdict]), " ", verdictReason(report)),
    details &&
      aside(joined([report.title && named(report.title), named(details.file), ...fileLinks(report, details)], " · ")),
  ];
  if (!report.strip) return [top, details && auditStrips(report, details)];
  const strip = section("Pages", reportStrip(report));
  if (!details) return [top, strip, missingNotice()];
  const listed = await pageList(name).catch(unlessMissing);
  const anchors = (await loadPart(overview.anchors).catch(unlessMissing))?.anchors;
  const own = anchors ? rowsOf(anchors).filter((anchor) => anchor.document === name) : [];
  const verified = own.filter((anchor) => anchor.status === "verified").length;
  return [
    top,
    facts([
      ["Rank", report.rank == null ? UNMEASURED : `${number(report.rank)} of ${number(reports.length)}`],
      ["Confidence", score(report.confidence)],
      ["Wrong words, estimated", percent(report.est_word_error)],
      [
        "Damaged numerals",
        live && report.damaged_numerals
          ? link("queue", { document: name }, number(report.damaged_numerals))
          : number(report.damaged_numerals),
      ],
      ["Words a page", number(report.words_per_page)],
      ["Pages read by OCR", number(report.ocr_pages)],
      own.length > 0 && [
        "Anchors verified",
        link("anchors", { document: name, show: "all" }, `${number(verified)} of ${number(own.length)}`),
      ],
    ]),
    strip,
    h(
      "div.pair",
      null,
      section("Confidence by page", confidenceChart(name, details.pages)),
      section("Line lengths", lineLengthChart(name, details)),
    ),
    causesSection(name, details.pages),
    uncheckedSection(name, details.pages),
    listed?.rows.length > 0 && section("Pages to look at", dataTable(listed)),
    unappliedSection(name),
    auditStrips(report, details),
    section("More figures", moreFacts(name, details)),
  ];
}

function moreFacts(name, details) {
  const { traps } = details;
  const pages = (size, show) => (size ? link("pages", { document: name, show }, number(size)) : number(size));
  return facts([
    ["Words", number(details.words)],
    ["Junk tokens", percent(details.junk_rate)],
    ["Unknown words", percent(details.oov_rate)],
    ["Language", details.language ?? UNMEASURED],
    ["Pages by pdfinfo", number(details.pdfinfo_pages)],
    ["Figure pages", pages(details.figure_pages, "figures")],
    ["Pages with merged columns", pages(details.merged_pages, "merged")],
    ["Words hyphenated at line ends", number(traps?.hyphenated_words)],
    ["Soft hyphens", number(traps?.soft_hyphens)],
    ["Ligatures", number(traps?.ligatures)],
    ["Sentences that cross a page", number(traps?.crossing_sentences)],
    ["PDF page minus printed number", number(traps?.printed_page_offset)],
    details.producer && ["Producer", named(details.producer)],
  ]);
}

const LISTED_RANGES = 12;

function causesSection(name, pages) {
  const byCause = Map.groupBy(pages.filter(causeOf), (page) => causeOf(page).cause);
  const rows = [...byCause.values()].map((own) => ({
    ...causeOf(own[0]),
    size: own.length,
    quarantined: own.filter((page) => stateOf(page) === "Q").length,
    pages: own,
  }));
  rows.sort((a, b) => b.quarantined - a.quarantined || b.size - a.size);
  const cause = { title: "Cause", show: (row) => [row.cause, h("small", null, row.action)] };
  return rows.length > 0 && section("Why pages are flagged", plainTable([cause, ...pageColumns(name)], rows));
}

function uncheckedSection(name, pages) {
  const rows = [...new Set(pages.flatMap(uncheckedOf))].map((kind) => {
    const own = pages.filter((page) => uncheckedOf(page).includes(kind));
    return { kind, size: own.length, pages: own };
  });
  const what = { title: "What", show: (row) => plain("unchecked", row.kind) };
  return rows.length > 0 && section("Served, but not checked", plainTable([what, ...pageColumns(name)], rows));
}

function pageColumns(name) {
  const range = ([first, last]) => pageLink(name, first, first === last ? first : `${first}–${last}`);
  const where = ({ pages }) => {
    const ranges = rangesOf(pages);
    return [joined(ranges.slice(0, LISTED_RANGES).map(range), ", "), ranges.length > LISTED_RANGES && ", …"];
  };
  return [numberColumn("Pages", "size"), { title: "Where", show: where }];
}

function rangesOf(pages) {
  const ranges = [];
  for (const { page } of pages) {
    if (ranges.at(-1)?.[1] === page - 1) ranges.at(-1)[1] = page;
    else ranges.push([page, page]);
  }
  return ranges;
}
