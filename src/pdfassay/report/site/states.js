// Every verdict's name, tone and sign. The sign says what the colour says.

import { h } from "./dom.js";

export const state = (label, tone, sign) => ({ label, tone, sign });

// By the letters of report/status.py, gravest first.
export const PAGE_STATES = {
  Q: state("Quarantined", "bad", "✕"),
  B: state("Doubtful", "warn", "!"),
  S: state("Damaged in places", "spot", "•"),
  U: state("Words not checked", "spot", "?"),
  A: state("Accepted", "own", "✎"),
  G: state("Good", "good", ""),
  E: state("Empty", "none", "–"),
};
export const FLAGGED = ["Q", "B", "S", "U"];

export const VERDICTS = {
  ready: { ...state("Ready", "good", "✓"), meaning: "Nothing flagged" },
  care: { ...state("Use with care", "warn", "!"), meaning: "Avoid the flagged places" },
  unusable: { ...state("Not usable", "bad", "✕"), meaning: "Too little can be trusted" },
  failed: { ...state("Failed", "none", "∅"), meaning: "The file was not read" },
};

export const AUDIT_STATES = {
  Fail: state("Fail", "bad", "✕"),
  Review: state("Review", "warn", "!"),
  Note: state("Note", "spot", "•"),
  Skipped: state("Skipped", "none", "–"),
  Pass: state("Pass", "good", "✓"),
};

export const ANCHOR_STATES = {
  not_found: state("Not found", "bad", "✕"),
  damaged: state("Damaged", "bad", "✕"),
  quarantined: state("Quarantined", "bad", "✕"),
  wrong_page: state("Wrong page", "warn", "!"),
  unknown_document: state("Unknown report", "none", "?"),
  unreadable: state("Unreadable", "none", "∅"),
  verified: state("Verified", "good", "✓"),
};

export const SOURCES = {
  text_layer: "Text layer",
  ocr: "OCR",
  supplied: "Supplied text",
  corrected: "Typed by a person",
};

export function badge({ label, tone, sign }) {
  return h(`span.badge.${tone}`, null, h("span.sign", { "aria-hidden": "true" }, sign || "✓"), label);
}

export const pagesIn = (strip, letter) => strip.split(letter).length - 1;
