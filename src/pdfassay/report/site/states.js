// Every verdict's name, tone and sign. The sign says what the colour says.

const state = (label, tone, sign) => ({ label, tone, sign });

// By the letters of report/standing.py, gravest first.
const PAGE_STATES = {
  Q: state("Quarantined", "bad", "✕"),
  B: state("Doubtful", "warn", "!"),
  S: state("Damaged in places", "spot", "•"),
  U: state("Words not checked", "spot", "?"),
  A: state("Accepted", "good", "✓"),
  G: state("Good", "good", ""),
  E: state("Empty", "none", "–"),
};
const FLAGGED = ["Q", "B", "S", "U"];

const VERDICTS = {
  ready: { ...state("Ready", "good", "✓"), meaning: "Nothing flagged" },
  care: { ...state("Use with care", "warn", "!"), meaning: "Avoid the flagged places" },
  unusable: { ...state("Not usable", "bad", "✕"), meaning: "Too little can be trusted" },
  failed: { ...state("Failed", "none", "∅"), meaning: "The file was not read" },
};

const AUDIT_STATES = {
  Fail: state("Fail", "bad", "✕"),
  Review: state("Review", "warn", "!"),
  Note: state("Note", "spot", "•"),
  Skipped: state("Skipped", "none", "–"),
  Pass: state("Pass", "good", "✓"),
};

const ANCHOR_STATES = {
  not_found: state("Not found", "bad", "✕"),
  damaged: state("Damaged", "bad", "✕"),
  quarantined: state("Quarantined", "bad", "✕"),
  wrong_page: state("Wrong page", "warn", "!"),
  unknown_document: state("Unknown report", "none", "?"),
  unreadable: state("Unreadable", "none", "∅"),
  verified: state("Verified", "good", "✓"),
};

const SOURCES = { text_layer: "Text layer", ocr: "OCR", supplied: "Supplied text" };

function badge({ label, tone, sign }) {
  return h(`span.badge.${tone}`, null, h("span.sign", { "aria-hidden": "true" }, sign || "✓"), label);
}

const pagesIn = (strip, letter) => strip.split(letter).length - 1;

// Why a report has its verdict, in a line.
function verdictReason(report) {
  if (report.status !== "ok") return `${spelled(report.status)}. ${report.error ?? ""}`;
  const said = (letter, words) => report.strip.includes(letter) && `${count(pagesIn(report.strip, letter), "page")} ${words}`;
  const kinds = damageOf(report).map((kind) => plain("damage", kind));
  const spots = kinds.length > 2 ? `${kinds.slice(0, 2).join(", ")} or other damage` : kinds.join(" or ");
  const pages = [said("Q", "quarantined"), said("B", "doubtful"), said("S", `with ${spots}`), said("U", "with words not checked")];
  const flagged = pages.filter(Boolean).join(", ");
  const textless = report.verdict === "unusable" && /^E*$/.test(report.strip) && "No page has text.";
  return [report.page_count_error, report.error, textless, flagged && `${flagged}.`].filter(Boolean).join(" ");
}
