// The data: the overview, which is in this file, and parts, which are loaded when a view needs them.

const embedded = (name) => JSON.parse(document.getElementById(name)?.textContent ?? "null");
const overview = embedded("overview");
const { settings, counts } = overview;

class MissingPart extends Error {}

const loading = new Map();
const received = new Map();
window.receivePart = (name, part) => received.set(name, part);

function loadPart(name) {
  const request = (resolve, reject) => {
    const part = embedded(name);
    if (part) return resolve(part);
    const settle = () => (received.has(name) ? resolve(received.get(name)) : reject(new MissingPart(name)));
    document.head.append(h("script", { load: settle, error: settle, src: name }));
  };
  if (!loading.has(name)) loading.set(name, new Promise(request));
  return loading.get(name);
}

// For a view that is still of use without the part.
function unlessMissing(error) {
  if (error instanceof MissingPart) return null;
  throw error;
}

// The rows of a table in the form that report/columns.py writes.
function rowsOf(table) {
  const columns = Object.entries(table.columns);
  const cell = (column, i) => (column?.indexes ? column.values[column.indexes[i]] : column?.[i]) ?? null;
  return (table.rows ??= Array.from({ length: table.length }, (_, i) => {
    const row = { index: i };
    for (const [name, column] of columns) row[name] = cell(column, i);
    return row;
  }));
}

const reports = rowsOf(overview.documents);
const reportsByName = new Map(reports.map((report) => [report.document, report]));

// One report's further columns and its rows of every table.
async function loadDetails(report) {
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
const cases = new Map(overview.cases.map((one) => [caseKey(...one.slice(0, 3)), one.slice(3)]));

// The text and image of a flagged or audited page, or null where the budget left it out.
async function loadCase(name, page, converter) {
  const [part, place] = cases.get(caseKey(name, page, converter)) ?? [];
  return part ? (await loadPart(part)).cases[place] : null;
}

function plain(kind, key) {
  return Object.hasOwn(overview.words[kind], key) ? overview.words[kind][key] : key.replaceAll("_", " ");
}

const reasonsOf = (page) => (page.reasons ? page.reasons.split("; ") : []);
const gravestFirst = (kinds) => [...new Set([...Object.keys(overview.words.damage), ...kinds])].filter((kind) => kinds.includes(kind));
const KINDS = gravestFirst(overview.kinds).map((kind) => [kind, 2 ** overview.kinds.indexOf(kind)]);
const damageOf = (row) => KINDS.filter(([, bit]) => Math.floor(row.damage / bit) % 2).map(([kind]) => kind);
const stateOf = (page) => reports[page.owner].strip[page.page - 1];

function reasonsInWords(page) {
  const unexplained = stateOf(page) === "U" && !page.reasons;
  return unexplained ? ["No word on the page could be checked."] : reasonsOf(page).map((key) => plain("reasons", key));
}

// Every reason and kind of damage on a page, in plain words. Some kinds only repeat a reason.
function troubleOf(page) {
  const kinds = damageOf(page).filter((kind) => !reasonsOf(page).includes(kind));
  return [...reasonsInWords(page), ...kinds.map((kind) => `${spelled(plain("damage", kind))}.`)];
}

const escapedPath = (path) => path.split("/").map(encodeURIComponent).join("/");

// Links out of the report's folder. A copy inside Snakemake's report has nothing around it.
function fileLinks(report, details, page) {
  if (location.protocol === "data:") return [];
  const source = `./${escapedPath(`${overview.data_folder}/${details.file}`)}${page ? `#page=${page}` : ""}`;
  const open = (href, text) => h("a", { href, target: "_blank", rel: "noopener" }, text);
  return [
    details.kind === "pdf" && report.status === "ok" && open(source, "Open the PDF"),
    report.strip !== "" && open(`../text/${escapedPath(report.document)}.txt`, "Open the served text"),
  ];
}
