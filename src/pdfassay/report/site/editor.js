// The controls that settle or correct a page or a passage. Only the live report has them.

import { redraw } from "./address.js";
import { code, h, keyButton } from "./dom.js";
import { decide } from "./live.js";
import { pane } from "./panes.js";
import { reasonsOf } from "./trouble.js";

const pageOf = ({ document: name, page, fingerprint }) => ({ document: name, page, fingerprint });

// Nothing is vouched for before its print is on show.
const isOnShow = () => !document.querySelector(":is(.pane, .current) .picture:not(.loaded)");

// `passage` is {range, text, alternative} on `page`. `after` gives the change of address for the text that was saved.
export function passageEditor(page, passage, after = () => ({})) {
  const save = (text) =>
    isOnShow() &&
    decide("correct", { ...pageOf(page), range: passage.range, old: passage.text, new: text }, after(text));
  function keydown(event) {
    if (event.key === "Escape") {
      field.value = passage.text;
      field.blur();
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      if (!event.repeat) save(field.value);
    }
  }
  const rows = Math.min(passage.text.split("\n").length, 6);
  const field = h(
    "textarea.reading",
    { rows, dir: "auto", spellcheck: "false", "aria-label": "The text as printed", keydown },
    passage.text,
  );
  return h(
    "div.editor",
    null,
    field,
    h(
      "div.chips",
      null,
      keyButton("y", "Confirm", () => save(field.value)),
      passage.alternative && keyButton("t", ["Take ", code(passage.alternative)], () => save(passage.alternative)),
      keyButton("e", "Edit", () => startEditing()),
      keyButton("d", "Not in the print", () => save("")),
    ),
  );
}

// Typing then replaces what `part` matches, or else all of the text.
export function startEditing(part = /.+/s) {
  const field = document.querySelector("textarea.reading");
  if (!field) return;
  const found = part.exec(field.value);
  field.focus();
  if (found) field.setSelectionRange(found.index, found.index + found[0].length);
  else field.select();
}

export function pageDecisions(page) {
  const review = (decision) => () => isOnShow() && decide("review", { ...pageOf(page), decision });
  return h(
    "div.chips.decisions",
    null,
    page.state !== "A" && keyButton("a", "Accept page", review("accept")),
    !reasonsOf(page).includes("quarantined_by_user") && keyButton("x", "Quarantine page", review("quarantine")),
    keyButton("w", "Type the whole page", () => redraw({ typing: "page" })),
  );
}

export function typingPane(page, text) {
  const save = () => decide("type", { ...pageOf(page), text: field.value }, { typing: null, place: null, range: null });
  const keydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && save();
  const field = h("textarea.whole", {
    dir: "auto",
    spellcheck: "false",
    wrap: "off",
    "aria-label": "The whole page as printed",
    keydown,
  });
  field.value = text;
  requestAnimationFrame(() => field.focus({ preventScroll: true }));
  const button = (label, click) => h("button", { type: "button", click }, label);
  return pane(
    "All of this will be trusted",
    field,
    button(["Save", h("kbd", null, "Ctrl+Enter")], save),
    button("Cancel", () => redraw({ typing: null })),
  );
}
