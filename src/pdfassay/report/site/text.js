// A page's text or Markdown, with its places marked. Ranges count code points, as the published tables do.

import { h } from "./dom.js";

// A long line without wide gaps is a paragraph, and not a row of a table whose columns must stay in line.
const isParagraph = (line) => line.length > 200 && !line.trim().includes("   ");
export const touches = ([start, end], from, to) => start < to && end > from;

// `numbers` are those of the lines, `tables` are drawn as tables, and `typed` are the ranges that a person typed.
export function textView({ text, numbers, tables = [], typed = [] }, places) {
  const characters = [...text];
  const ranges = places.flatMap(({ range }, place) => (range ? [{ range, place }] : []));
  // Where places overlap, a click chooses the narrowest.
  ranges.sort((a, b) => a.range[1] - a.range[0] - (b.range[1] - b.range[0]));
  const named = (found) => found.map(({ place }) => place).join(" ") || null;

  function marked(from, to, here) {
    const cuts = [...here.map(({ range }) => range), ...typed].flat().filter((at) => at > from && at < to);
    const edges = [...new Set([from, to, ...cuts])].sort((a, b) => a - b);
    return edges.slice(1).map((end, i) => {
      const piece = characters.slice(edges[i], end).join("");
      const over = here.filter(({ range }) => touches(range, edges[i], end));
      if (over.length) return h("mark", { "data-place": named(over) }, piece);
      return typed.some((range) => touches(range, edges[i], end))
        ? h("ins", { title: "Typed or confirmed by a person" }, piece)
        : piece;
    });
  }

  // What covers a whole line or cell marks that, and anything less marks its characters.
  function holder(spec, attributes, from, to, wrap = (pieces) => pieces) {
    const here = ranges.filter(({ range }) => touches(range, from, Math.max(to, from + 1)));
    const whole = here.filter(({ range }) => range[0] <= from && range[1] >= to);
    const pieces = marked(
      from,
      to,
      here.filter((one) => !whole.includes(one)),
    );
    const isCell = spec !== "div.line";
    const own = isCell ? here : whole;
    return h(`${spec}.${own.length ? "marked" : ""}`, { ...attributes, "data-place": named(own) }, wrap(pieces));
  }

  function table([, , rows]) {
    const cell = ([start, end, isHeading, colspan, rowspan]) =>
      holder(isHeading ? "th" : "td", { colspan, rowspan, dir: "auto" }, start, end);
    return h(
      "div.grid",
      null,
      h(
        "table",
        null,
        rows.map((row) => h("tr", null, row.map(cell))),
      ),
    );
  }

  const lines = text.split("\n");
  let next = 0;
  const drawn = lines.map((content, i) => {
    const [from, to] = [next, next + [...content].length];
    next = to + 1;
    const line = (start, end) =>
      holder("div.line", { "data-line": numbers?.[i] ?? i + 1 }, start, end, (pieces) =>
        h("span", { dir: "auto", "data-start": start }, pieces),
      );
    const pieces = [numbers && i > 0 && numbers[i] > numbers[i - 1] + 1 && h("div.line", null, "…")];
    let at = from;
    for (const found of tables.filter((one) => touches(one, from, to + 1))) {
      if (found[0] > at) pieces.push(line(at, found[0]));
      if (found[0] >= from) pieces.push(table(found));
      at = found[1];
    }
    return [pieces, (at < to || at === from) && line(at, to)];
  });
  return h(`div.lines.${numbers || lines.some(isParagraph) ? "wrapped" : ""}`, null, drawn);
}

// The range of the text that the reader has selected or clicked in, or null.
export function selectedRange(view) {
  function offset(node, at) {
    const line = (node instanceof Element ? node : node.parentElement).closest("[data-start]");
    if (!line || !view.contains(line)) return null;
    const before = new Range();
    before.setStart(line, 0);
    before.setEnd(node, at);
    return Number(line.dataset.start) + [...before.toString()].length;
  }
  if (!getSelection().rangeCount) return null;
  const selected = getSelection().getRangeAt(0);
  const range = [
    offset(selected.startContainer, selected.startOffset),
    offset(selected.endContainer, selected.endOffset),
  ];
  return range.includes(null) ? null : range;
}
