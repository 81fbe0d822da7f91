// The user's reviews and corrections that were not applied.

import { overview, rowsOf } from "./data.js";
import { aside, heading, named, notice, section } from "./dom.js";
import { spelled } from "./format.js";
import { pageLink } from "./links.js";
import { dataTable, EVERYTHING } from "./table.js";

const correctionText = (row) => (row.old == null ? "The whole page" : `“${row.old}” → “${row.new ?? ""}”`);

const unapplied = [
  ...rowsOf(overview.reviews).map((row) => ({ ...row, noun: "review", what: spelled(row.decision) })),
  ...rowsOf(overview.corrections).map((row) => ({ ...row, noun: "correction", what: correctionText(row) })),
];
const TITLE = "Reviews and corrections that were not applied";

function unappliedTable(rows) {
  const where = (row) => [named(row.document), `, page ${row.page}`];
  const columns = [
    {
      title: "Page",
      value: (row) => `${row.document} ${row.page}`,
      show: (row) => pageLink(row.document, row.page, where(row)),
    },
    { title: "What", value: (row) => row.what },
    { title: "Why not", value: (row) => row.message },
  ];
  const text = (row) => `${row.document} ${row.noun} ${row.what} ${row.message}`;
  return dataTable({ prefix: "unapplied.", rows, noun: "row", columns, filters: EVERYTHING, text });
}

export function unappliedSection(name) {
  const rows = unapplied.filter((row) => name == null || row.document === name);
  return rows.length > 0 && section(TITLE, unappliedTable(rows));
}

export function unappliedNotices(name, page) {
  const own = unapplied.filter((row) => row.document === name && row.page === page);
  return own.map((row) => notice(`Your ${row.noun} was not applied. ${row.message}`));
}

export function unappliedView() {
  return [heading(TITLE), aside("These pages are served as they would be without them."), unappliedTable(unapplied)];
}
