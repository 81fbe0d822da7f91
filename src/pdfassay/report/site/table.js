// Lists that can be searched, filtered, sorted and paged. Only one screenful is ever in the page.

import { chosen, remember } from "./address.js";
import { h, replace } from "./dom.js";
import { count, number, percent, score, wholeNumber } from "./format.js";
import { badge } from "./states.js";

const ROWS_AT_ONCE = 50;
// A list this short needs no search.
const FEW_ROWS = 8;
const COLLATOR = new Intl.Collator("en", { numeric: true });

// A list has `rows`; `filters`, {key: {label, test}}, of which the first is the default; `text`, what a search looks in;
// and perhaps `key`, a name that puts its row first when it is searched for, and `columns` and `sorted`.
// `choice` is {show, q, sort}, as in the address.
export function rowsOnShow({ rows, filters, text, key, columns, sorted }, choice) {
  const query = (choice.q ?? "").trim().toLowerCase();
  const words = query.split(/\s+/).filter(Boolean);
  const isNamed = (row) => query !== "" && key?.(row).toLowerCase() === query;
  const found = (row) => {
    row.searched ??= text(row).toLowerCase();
    return words.every((word) => row.searched.includes(word));
  };
  const { test } = filters[filterIn(filters, choice)];
  // Until a filter is chosen, the default one does not hide a row that is asked for by name.
  const matching = rows.filter(
    (row) => (test(row) && (!query || found(row))) || (!choice.show && isNamed(row) && isUnique(rows, row, key)),
  );
  const [column, direction] = sortIn(columns, choice.sort ?? sorted);
  if (column) matching.sort((a, b) => compare(column.value(a), column.value(b), direction));
  return query ? matching.sort((a, b) => isNamed(b) - isNamed(a)) : matching;
}

const isUnique = (rows, row, key) => rows.every((other) => other === row || key(other) !== key(row));
const filterIn = (filters, { show }) => (Object.hasOwn(filters, show ?? "") ? show : Object.keys(filters)[0]);

// A sort is a column's title, after a minus sign if it descends.
const sortIn = (columns, sort = "") => [
  columns?.find(({ title }) => title === sort.replace(/^-/, "")),
  sort.startsWith("-") ? -1 : 1,
];

// What was not measured comes last in either direction.
function compare(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "string" ? COLLATOR.compare(a, b) : a - b);
}

// `draw` gets the rows on show. A `prefix` keeps the choices of a view's second list apart in the address.
export function browser(list) {
  const { rows, noun, filters, draw, tools, prefix = "", step = ROWS_AT_ONCE } = list;
  const choice = Object.fromEntries(["show", "q", "sort", "from"].map((name) => [name, chosen()[prefix + name]]));
  const [body, range] = [h("div"), h("span", { role: "status" })];
  let [matching, start] = [[], 0];

  function update(change) {
    Object.assign(choice, change);
    if (change) remember(Object.fromEntries(Object.entries(choice).map(([name, value]) => [prefix + name, value])));
    matching = rowsOnShow(list, choice);
    start = wholeNumber(choice.from) < matching.length ? wholeNumber(choice.from) : 0;
    const shown = matching.slice(start, start + step);
    replace(body, shown.length ? draw(shown, { ...choice, start }, update) : h("p.empty", null, `No ${noun}s match.`));
    const all = shown.length === matching.length;
    range.textContent =
      (all ? "" : `${number(start + 1)}–${number(start + shown.length)} of `) + count(matching.length, noun);
    previous.hidden = next.hidden = all;
    previous.ariaDisabled = start === 0;
    next.ariaDisabled = start + step >= matching.length;
    for (const chip of chips) chip.ariaPressed = chip.value === filterIn(filters, choice);
  }

  const turn = (label, by) => {
    function click(event) {
      if (event.target.ariaDisabled === "true") return;
      update({ from: Math.max(start + by, 0) || null });
      holder.scrollIntoView();
      holder.focus({ preventScroll: true });
    }
    return h("button", { type: "button", click }, label);
  };
  const [previous, next] = [turn("Previous", -step), turn("Next", step)];
  const chips = Object.entries(filters).flatMap(([name, { label, test }]) => {
    const size = rows.filter(test).length;
    const click = () => update({ show: name, from: null });
    return size || name === filterIn(filters, choice)
      ? [h("button.chip", { type: "button", value: name, click }, label, " ", h("b", null, number(size)))]
      : [];
  });
  const divides =
    Object.values(filters).some(({ test }) => rows.some(test) !== rows.every(test)) ||
    !rows.every(filters[filterIn(filters, choice)].test);
  const input = (event) => update({ q: event.target.value, from: null });
  const search = h("input", {
    type: "search",
    value: choice.q,
    placeholder: "Search",
    "aria-label": `Search ${noun}s`,
    "aria-keyshortcuts": "/",
    input,
  });
  const holder = h(
    "div.browser",
    { tabindex: -1 },
    h(
      "div.tools",
      null,
      divides && h("div.chips", { role: "group", "aria-label": "Filter" }, chips),
      (divides || choice.q || rows.length > FEW_ROWS) && search,
      tools?.(() => matching),
    ),
    body,
    h("div.pager", null, range, previous, next),
  );
  update();
  return holder;
}

// A column is {title, value, show, numeric, hint}. `show` gets a row and its place in the whole list.
export function dataTable(list) {
  function draw(rows, choice, update) {
    const [sortedBy, direction] = sortIn(list.columns, choice.sort ?? list.sorted);
    const header = (column, index) => {
      const click = (event) => {
        const holder = event.target.closest(".browser");
        update({ sort: column === sortedBy && direction > 0 ? `-${column.title}` : column.title, from: null });
        holder.querySelectorAll("th button")[index].focus();
      };
      const sort = column === sortedBy && (direction > 0 ? "ascending" : "descending");
      return tableCell(
        "th",
        column,
        { scope: "col", "aria-sort": sort },
        h("button", { type: "button", title: column.hint, click }, column.title),
      );
    };
    return plainTable(list.columns, rows, header, choice.start);
  }
  return browser({ ...list, draw });
}

const plainHeader = (column) => tableCell("th", column, { scope: "col", title: column.hint }, column.title);

export function plainTable(columns, rows, header = plainHeader, start = 0) {
  const content = (column, row, i) =>
    column.show ? column.show(row, start + i) : (column.numeric ? number : String)(column.value(row));
  const line = (row, i) =>
    h(
      "tr",
      null,
      columns.map((column) => tableCell("td", column, null, content(column, row, i))),
    );
  return h(
    "div.scroll",
    null,
    h("table", null, h("thead", null, h("tr", null, columns.map(header))), h("tbody", null, rows.map(line))),
  );
}

function tableCell(tag, column, attributes, content) {
  return h(`${tag}.${column.numeric ? "numeric" : ""}`, attributes, content);
}

export const EVERYTHING = { all: { label: "All", test: () => true } };

export function filtersFor(states, keyOf) {
  return Object.fromEntries(
    Object.entries(states).map(([key, { label }]) => [key, { label, test: (row) => keyOf(row) === key }]),
  );
}

export const numberColumn = (title, name, more) => ({ title, value: (row) => row[name], numeric: true, ...more });
export const confidenceColumn = (more) =>
  numberColumn("Confidence", "confidence", { show: (row) => score(row.confidence), ...more });
export const shareColumn = (title, name, more) =>
  numberColumn(title, name, { show: (row) => percent(row[name]), ...more });

export function stateColumn(title, states, keyOf) {
  const keys = Object.keys(states);
  return { title, value: (row) => keys.indexOf(keyOf(row)), show: (row) => badge(states[keyOf(row)]) };
}
