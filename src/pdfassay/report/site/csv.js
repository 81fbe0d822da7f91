// Rows as CSV, to copy or to save.

import { h } from "./dom.js";

// These would steer the terminal of someone who prints the file, or show a number backwards.
const CONTROL_CODE = /[^\P{Cc}\t\n\r]|[\u202d\u202e]/gu;

// Text that a spreadsheet would run gets the same apostrophe as in the published tables. Our readers take it off.
export function csvLine(cells) {
  const cell = (value) => {
    const text = typeof value === "string" ? value.replace(/^(?=\s*[=+\-@])/, "'") : String(value ?? "");
    return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return cells.map(cell).join(",");
}

// Saves these columns of the rows that `rows` returns when it is pressed.
export function saveButton(file, names, rows) {
  function click() {
    const lines = [names, ...rows().map((row) => names.map((name) => row[name]))].map(
      (cells) => `${csvLine(cells).replace(CONTROL_CODE, "\ufffd")}\n`,
    );
    h("a", { href: URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" })), download: file }).click();
  }
  return h("button", { type: "button", click }, "Save list");
}
