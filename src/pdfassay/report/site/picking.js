// Picking any word, cell or passage of a page, in its text or on its print, to correct it.

import { chosen, redraw, remember } from "./address.js";
import { aside, h, replace } from "./dom.js";
import { passageEditor } from "./editor.js";
import { pointOn } from "./picture.js";
import { selectedRange, touches } from "./text.js";

// The places of a page, and after them the range in the address unless it is one of them. That range becomes the choice.
export function withPickedRange(places, { text, words }) {
  const range = chosen().range?.split("-").map(Number);
  if (!(range?.length === 2 && range[0] < range[1] && range[1] <= [...text].length)) return places;
  const same = places.findIndex((place) => String(place.range) === String(range));
  if (same >= 0) {
    remember({ place: same, range: null });
    return places;
  }
  remember({ place: places.length });
  const boxes = words.filter((word) => touches(word, ...range)).map((word) => word.slice(2));
  return [...places, { range, boxes, isPicked: true }];
}

// Out to the ends of its words or, for a click in a row of a table, of its cell.
function widened(range, { text, cells }) {
  const characters = [...text];
  const isSpace = (at) => /\s/.test(characters[at] ?? " ");
  let [start, end] = range;
  const cell = start === end && cells.find(([from, to]) => from <= start && end <= to);
  if (cell) return cell;
  while (start < end && isSpace(start)) start++;
  while (start < end && isSpace(end - 1)) end--;
  while (!isSpace(start - 1)) start--;
  while (!isSpace(end)) end++;
  return [start, end];
}

// Puts an editor above the served text, and returns what fills it for a choice of place.
export function makeEditable(page, evidence, places, { print, served, text }) {
  function pick(event, range) {
    const [start, end] = widened(range, evidence);
    if (start === end) return;
    event.stopPropagation();
    redraw({ range: `${start}-${end}` });
  }
  text.addEventListener("click", (event) => {
    const range = selectedRange(text);
    if (range && (range[0] < range[1] || !event.target.closest("mark"))) pick(event, range);
  });
  const frame = print?.querySelector(".picture");
  frame?.addEventListener("click", (event) => {
    const { x, y } = pointOn(frame, event);
    const word = evidence.words.find(
      ([, , left, top, right, bottom]) => left <= x && x <= right && top <= y && y <= bottom,
    );
    if (word && !event.target.matches("rect")) pick(event, [word[0], word[0]]);
  });
  const bar = h("div.pane-tools");
  served.firstChild.after(bar);
  return (index) => {
    const place = places[index];
    if (!place?.isPicked) remember({ range: null });
    if (!place?.range)
      return replace(bar, aside("Click a word or a cell, here or on the page, or select a passage, to correct it."));
    const passage = { ...place, text: [...evidence.text].slice(...place.range).join("") };
    // A place that is settled leaves the list, so that the next one is chosen. A picked passage stays chosen.
    const after = (saved) =>
      place.isPicked ? { range: `${place.range[0]}-${place.range[0] + [...saved].length}` } : {};
    return replace(bar, passageEditor(page, passage, after));
  };
}
