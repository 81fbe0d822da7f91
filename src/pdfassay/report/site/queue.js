// The queue: one doubtful number or word after another, each as its print, its reading and the alternative.

import { link, redraw } from "./address.js";
import { plain, request } from "./data.js";
import { aside, code, crumbs, h, heading, joined, keyButton, named } from "./dom.js";
import { passageEditor } from "./editor.js";
import { number, wholeNumber } from "./format.js";
import { reportLink } from "./links.js";
import { picture } from "./picture.js";

const QUEUE_FILTERS = {
  first: "Anchors, then numbers",
  anchors: "Under anchors",
  numbers: "Numbers",
  words: "Words and lines",
};
// What a crop shows around its box, in points: along the line, and across it.
const CROP = { along: 110, across: 22 };

export async function queueView({ show, document: name, at }) {
  const filter = Object.hasOwn(QUEUE_FILTERS, show ?? "") ? show : "first";
  const {
    items,
    counts: sizes,
    start,
  } = await request("queue", { show: filter, document: name, start: wholeNumber(at) });
  const chip = ([key, label]) =>
    h(
      "button.chip",
      { type: "button", "aria-pressed": String(key === filter), click: () => redraw({ show: key, at: null }) },
      label,
      " ",
      h("b", null, number(sizes[key])),
    );
  const move = (by) => () => redraw({ at: Math.max(start + by, 0) });
  const coming = (item, i) =>
    h(
      "tr",
      { click: move(i + 1) },
      h("td", null, cropOf(item)),
      h("td", null, inContext(item)),
      h("td", null, item.alternative && code(item.alternative)),
    );
  const heads = ["Coming", "Reading", "Alternative"].map((title) => h("th", { scope: "col" }, title));
  return [
    name != null && crumbs(link("reports", {}, "Reports"), reportLink(name)),
    h(
      "div.title",
      null,
      heading(items.length ? `${number(sizes[filter])} to settle` : "Nothing left to settle here"),
      items.length > 0 && h("div.stepper", null, keyButton("k", "Back", move(-1)), keyButton("j", "Skip", move(1))),
    ),
    h("div.chips", { role: "group", "aria-label": "Filter" }, Object.entries(QUEUE_FILTERS).map(chip)),
    items.length
      ? currentItem(items[0], start)
      : h("p.aside.settled", null, "Quarantined pages are settled under ", link("pages", { show: "Q" }, "Pages"), "."),
    items.length > 1 &&
      h(
        "div.scroll.coming",
        null,
        h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, items.slice(1).map(coming))),
      ),
  ];
}

function currentItem(item, start) {
  const opener = link(
    "page",
    { document: item.document, page: item.page, range: item.range.join("-"), zoom: 2 },
    `page ${item.page}`,
  );
  const notes = [
    item.anchors.length > 0 && ["Under ", joined(item.anchors.map(named), ", ")],
    item.quarantined && "The page is quarantined until you accept it",
  ];
  return h(
    "article.card.current",
    null,
    h("figure", null, cropOf(item) ?? aside("Supplied text has no image.")),
    h(
      "div",
      null,
      aside(joined([`No. ${number(start + 1)}`, reportLink(item.document), opener, ...notes], " · ")),
      h("p", null, plain("reasons", item.kind)),
      h("p", null, inContext(item)),
      passageEditor(item, item),
      aside("Or type the number and press Enter."),
    ),
  );
}

const inContext = (item) => h("code.context", { dir: "auto" }, item.before, h("mark", null, item.text), item.after);

function cropOf({ image, boxes, turns }) {
  if (!image) return null;
  const [x, y] = turns % 2 ? [CROP.across, CROP.along] : [CROP.along, CROP.across];
  const edges = (side) => boxes.map((box) => box[side]);
  const around = [
    Math.min(...edges(0)) - x,
    Math.min(...edges(1)) - y,
    Math.max(...edges(2)) + x,
    Math.max(...edges(3)) + y,
  ];
  return picture(image, {
    marks: boxes.map((box) => ({ box })),
    area: boxes.length ? around : image.area,
    turns,
    description: "The print",
  });
}
