// Lists that can be searched, filtered, sorted and paged. Only one screenful is ever in the page.

const ROWS_AT_ONCE = 50;
// A list this short needs no search.
const FEW_ROWS = 8;
const COLLATOR = new Intl.Collator("en", { numeric: true });
// What each list was set to, so that going back finds it as it was left.
const remembered = new Map();

// `filters` is {key: {label, test}}; `text` gives what a search looks in; `draw` gets the rows on show.
function browser({ id, rows, noun, filters, chosen, text, order, draw, tools, step = ROWS_AT_ONCE }) {
  const key = `${id} ${location.hash}`;
  const first = Object.hasOwn(filters, chosen ?? "") ? chosen : Object.keys(filters)[0];
  const view = remembered.get(key) ?? { filter: first, query: "", start: 0 };
  remembered.set(key, view);
  const [body, range] = [h("div"), h("span", { role: "status" })];
  let matching = [];

  function update(change) {
    Object.assign(view, change);
    const words = view.query.toLowerCase().split(/\s+/).filter(Boolean);
    const found = (row) => words.every((word) => (row.searched ??= text(row).toLowerCase()).includes(word));
    matching = rows.filter((row) => filters[view.filter].test(row) && found(row));
    order?.(matching, view);
    const shown = matching.slice(view.start, view.start + step);
    replace(body, shown.length ? draw(shown, view, update) : h("p.empty", null, `No ${noun}s match.`));
    const all = shown.length === matching.length;
    range.textContent = (all ? "" : `${number(view.start + 1)}–${number(view.start + shown.length)} of `) + count(matching.length, noun);
    previous.hidden = next.hidden = all;
    previous.ariaDisabled = view.start === 0;
    next.ariaDisabled = view.start + step >= matching.length;
    for (const chip of chips) chip.ariaPressed = chip.value === view.filter;
  }

  const turn = (label, by) => {
    const click = (event) => event.target.ariaDisabled === "true" || update({ start: view.start + by });
    return h("button", { type: "button", click }, label);
  };
  const [previous, next] = [turn("Previous", -step), turn("Next", step)];
  const chips = Object.entries(filters).flatMap(([name, { label, test }]) => {
    const size = rows.filter(test).length;
    const click = () => update({ filter: name, start: 0 });
    return size || name === view.filter ? [h("button.chip", { type: "button", value: name, click }, label, " ", h("b", null, number(size)))] : [];
  });
  const divides = Object.values(filters).some(({ test }) => rows.some(test) && !rows.every(test)) || view.filter !== Object.keys(filters)[0];
  const input = (event) => update({ query: event.target.value, start: 0 });
  const search = h("input", { type: "search", value: view.query, placeholder: "Search", "aria-label": `Search ${noun}s`, input });
  update();
  return h("div.browser", null,
    h("div.tools", null, divides && h("div.chips", { role: "group", "aria-label": "Filter" }, chips), (divides || rows.length > FEW_ROWS) && search, tools?.(() => matching)),
    body,
    h("div.pager", null, range, previous, next));
}

// A column is {title, value, show, numeric, hint, wide}. A wide one is left out of a narrow window.
function dataTable({ columns, sorted, ...options }) {
  function order(rows, view) {
    const [index, direction] = (view.sorted ??= sorted) ?? [];
    if (index == null) return;
    const { value } = columns[index];
    const compare = (a, b) => (typeof a === "string" ? COLLATOR.compare(a, b) : a - b);
    // What was not measured comes last in either direction.
    rows.sort((x, y) => {
      const [a, b] = [value(x), value(y)];
      return a == null || b == null ? (a == null) - (b == null) : direction * compare(a, b);
    });
  }

  function draw(rows, view, update) {
    const header = (column, index) => {
      const direction = view.sorted?.[0] === index ? view.sorted[1] : 0;
      const click = (event) => {
        const holder = event.target.closest(".browser");
        update({ sorted: [index, -direction || 1], start: 0 });
        holder.querySelectorAll("th button")[index].focus();
      };
      const sort = { 1: "ascending", "-1": "descending" }[direction];
      return tableCell("th", column, { scope: "col", "aria-sort": sort }, h("button", { type: "button", title: column.hint, click }, column.title));
    };
    return plainTable(columns, rows, header);
  }

  return browser({ ...options, order, draw });
}

function plainTable(columns, rows, header = (column) => tableCell("th", column, { scope: "col", title: column.hint }, column.title)) {
  const content = (column, row) => (column.show ? column.show(row) : (column.numeric ? number : String)(column.value(row)));
  const line = (row) => h("tr", null, columns.map((column) => tableCell("td", column, null, content(column, row))));
  return h("div.scroll", null, h("table", null, h("thead", null, h("tr", null, columns.map(header))), h("tbody", null, rows.map(line))));
}

function tableCell(tag, column, attributes, content) {
  return h(`${tag}.${column.numeric ? "numeric" : ""}.${column.wide ? "wide" : ""}`, attributes, content);
}

const EVERYTHING = { all: { label: "All", test: () => true } };

function filtersFor(states, keyOf) {
  return Object.fromEntries(Object.entries(states).map(([key, { label }]) => [key, { label, test: (row) => keyOf(row) === key }]));
}

const numberColumn = (title, name, more) => ({ title, value: (row) => row[name], numeric: true, ...more });
const confidenceColumn = (more) => numberColumn("Confidence", "confidence", { show: (row) => score(row.confidence), ...more });
const shareColumn = (title, name, more) => numberColumn(title, name, { show: (row) => percent(row[name]), ...more });

function stateColumn(title, states, keyOf) {
  const keys = Object.keys(states);
  return { title, value: (row) => keys.indexOf(keyOf(row)), show: (row) => badge(states[keyOf(row)]) };
}
