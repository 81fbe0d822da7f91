// Lists of pages, and the way from one page of a list to the next.

import { address, chosen, link, parsed, written } from "./address.js";
import { pageStrip } from "./charts.js";
import { loadPart, overview, reports, rowsOf } from "./data.js";
import { aside, crumbs, h, heading } from "./dom.js";
import { count } from "./format.js";
import { budgetNote, reportLink } from "./links.js";
import { FLAGGED, PAGE_STATES } from "./states.js";
import { confidenceColumn, dataTable, filtersFor, rowsOnShow, stateColumn } from "./table.js";
import { causeOf, kindsOn, personsMarks, stateOf, troubleText } from "./trouble.js";

const documentOf = (page) => reports[page.owner].document;
const hasMergedColumns = (page) => kindsOn(page).includes("merged_columns");
const why = (page) => causeOf(page)?.cause ?? personsMarks(page).join(" ");

const PAGE_FILTERS = {
  flagged: { label: "Flagged", test: (page) => FLAGGED.includes(stateOf(page)) },
  ...filtersFor(Object.fromEntries([...FLAGGED, "A"].map((key) => [key, PAGE_STATES[key]])), stateOf),
  corrected: { label: "Corrected", test: (page) => /(corrected|typed)_by_user/.test(page.reasons) },
  figures: { label: "Figure pages", test: (page) => page.figure_page },
  merged: { label: "Merged columns", test: hasMergedColumns },
};

// The list of one report's pages or, without a name, of every report's.
export async function pageList(name) {
  const all = rowsOf((await loadPart(overview.listed)).pages);
  const rows = name == null ? all : all.filter((page) => documentOf(page) === name).sort((a, b) => a.page - b.page);
  // The link carries the list, so that Next follows it.
  const opener = (page, row) => {
    const { show, q, sort } = chosen();
    const list = written({ document: name, show: show ?? "flagged", q, sort });
    return h(
      "span.unbroken",
      null,
      link("page", { document: documentOf(page), page: page.page, list, row }, `Page ${page.page}`),
    );
  };
  const columns = [
    name == null && { title: "Report", value: documentOf, show: (page) => reportLink(documentOf(page)) },
    { title: "Page", value: (page) => page.page, show: opener },
    stateColumn("State", PAGE_STATES, stateOf),
    confidenceColumn(),
    { title: "Why", value: why },
  ].filter(Boolean);
  const text = (page) => `${documentOf(page)} page ${page.page} ${why(page)} ${troubleText(page, kindsOn(page))}`;
  return { rows, noun: "page", columns, filters: PAGE_FILTERS, text, key: documentOf };
}

export async function pagesView({ document: name }) {
  const list = await pageList(name);
  const flagged = list.rows.filter(PAGE_FILTERS.flagged.test).length;
  return [
    name != null && crumbs(link("reports", {}, "Reports"), reportLink(name)),
    heading(flagged ? count(flagged, "flagged page") : "No page is flagged"),
    name == null && flagged > 0 && aside("Quarantined pages come first: each report's worst, then each one's next."),
    budgetNote(),
    list.rows.length > 0 && dataTable(list),
  ];
}

// The addresses of the pages before and after this one: in the list that led here, or else the nearest flagged ones.
export async function neighbours(report, page, { list, row, zoom, boxes }) {
  const to = (name, at, more) => address("page", { document: name, page: at, ...more, zoom, boxes });
  if (!list) return [-1, 1].map((step) => nearestFlagged(report, page, step)).map((found) => found && to(...found));
  const rows = rowsOnShow(await pageList(parsed(list).document), parsed(list));
  const own = rows.findIndex((one) => one.owner === report.index && one.page === page);
  // A page that has been settled has left the list, and the next one has its row.
  const beside = own < 0 ? [row - 1, Number(row)] : [own - 1, own + 1];
  return beside.map((at) => rows[at] && to(documentOf(rows[at]), rows[at].page, { list, row: at }));
}

function nearestFlagged(report, page, step) {
  for (let here = report; here; here = reports[here.index + step]) {
    const first = here === report ? page + step : step > 0 ? 1 : here.strip.length;
    for (let at = first; here.strip[at - 1]; at += step) {
      if (FLAGGED.includes(here.strip[at - 1])) return [here.document, at];
    }
  }
  return null;
}

export function reportStrip(report, current) {
  const cell = (letter, i) => ({
    page: i + 1,
    state: PAGE_STATES[letter],
    href: address("page", { document: report.document, page: i + 1 }),
  });
  return pageStrip([...report.strip].map(cell), "Pages", current);
}
