// Rows as CSV, to copy or to save.

import { h, harmless } from "./dom.js";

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
      (cells) => `${harmless(csvLine(cells))}\n`,
    );
    h("a", { href: URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" })), download: file }).click();
  }
  return h("button", { type: "button", click }, "Save list");
}
