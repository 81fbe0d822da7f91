// The data: the overview, which is in this file, and parts, which are loaded when a view needs them.

import { written } from "./address.js";
import { h } from "./dom.js";
import { sum } from "./format.js";

export const embedded = (name) => JSON.parse(document.getElementById(name)?.textContent ?? "null");
export const overview = embedded("overview");
export const settings = overview.settings;
export const counts = overview.counts;
// Whether `pdfassay serve` stands behind this page.
export const live = overview.edition != null;

class MissingPart extends Error {}
export class Refusal extends Error {}

// Asks the server of a live report. With a body, it is a decision.
export async function request(path, parameters = {}, body = null) {
  const options = body
    ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }
    : {};
  const response = await fetch(`api/${path}?${written(parameters)}`, options).catch(() => null);
  if (!response) throw new Refusal("pdfassay serve has stopped. Start it again, and open the address that it prints.");
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

const loading = new Map();
const received = new Map();
window.receivePart = (name, part) => received.set(name, part);

export function loadPart(name) {
  const load = (resolve, reject) => {
    const part = embedded(name);
    if (part) return resolve(part);
    const settle = () => (received.has(name) ? resolve(received.get(name)) : reject(new MissingPart(name)));
    document.head.append(h("script", { load: settle, error: settle, src: name }));
  };
  if (!loading.has(name)) loading.set(name, new Promise(load));
  return loading.get(name);
}

// For a view that is still of use without the part.
export function unlessMissing(error) {
  if (error instanceof MissingPart) return null;
  throw error;
}

// The rows of a table in the form that report/columns.py writes.
export function rowsOf(table) {
  const columns = Object.entries(table.columns);
  const cell = (column, i) => (column?.indexes ? column.values[column.indexes[i]] : column?.[i]) ?? null;
  table.rows ??= Array.from({ length: table.length }, (_, i) => {
    const row = { index: i };
    for (const [name, column] of columns) row[name] = cell(column, i);
    return row;
  });
  return table.rows;
}

export const reports = rowsOf(overview.documents);
export const reportsByName = new Map(reports.map((report) => [report.document, report]));

// One report's further columns and its rows of every table.
export async function loadDetails(report) {
  const [first, name] = overview.parts.findLast(([start]) => start <= report.index);
  const part = await loadPart(name);
  const start = sum(reports.slice(first, report.index).map((earlier) => earlier.strip.length));
  const own = (table) => rowsOf(table).filter((row) => row.owner === report.index);
  const pages = rowsOf(part.pages).slice(start, start + report.strip.length);
  return {
    ...rowsOf(part.documents)[report.index - first],
    pages: pages.map((page, i) => ({ ...page, page: i + 1, owner: report.index })),
    bins: own(part.line_lengths),
    traps: own(part.traps)[0],
    audited: own(part.audit_pages),
  };
}

const caseKey = (name, page, converter) => JSON.stringify([name, page, converter ?? null]);
const cases = new Map((overview.cases ?? []).map((one) => [caseKey(...one.slice(0, 3)), one.slice(3)]));

// The text and image of a flagged or audited page, or null where the budget left it out.
export async function loadCase(name, page, converter) {
  if (live) return request(converter ? "conversion" : "page", { document: name, page, converter });
  const [part, place] = cases.get(caseKey(name, page, converter)) ?? [];
  return part ? (await loadPart(part)).cases[place] : null;
}

export function plain(kind, key) {
  return Object.hasOwn(overview.words[kind], key) ? overview.words[kind][key] : key.replaceAll("_", " ");
}
