// What is wrong with a page, in plain words.

import { overview, plain, reports } from "./data.js";
import { aside, h } from "./dom.js";
import { count, spelled } from "./format.js";
import { FLAGGED, pagesIn } from "./states.js";

const BY_A_PERSON = ["accepted_by_user", "corrected_by_user", "typed_by_user"];

export const reasonsOf = (row) => (row.reasons ? row.reasons.split("; ") : []);
export const gravestFirst = (kinds) =>
  [...new Set([...Object.keys(overview.words.damage), ...kinds])].filter((kind) => kinds.includes(kind));
const KINDS = gravestFirst(overview.kinds).map((kind) => [kind, 2 ** overview.kinds.indexOf(kind)]);
export const kindsIn = (bits) => KINDS.filter(([, bit]) => Math.floor(bits / bit) % 2).map(([kind]) => kind);
export const kindsOn = (page) => page.kinds ?? kindsIn(page.damage);
export const stateOf = (page) => page.state ?? reports[page.owner].strip[page.page - 1];
export const reasonsInWords = (row) => reasonsOf(row).map((key) => plain("reasons", key));
export const uncheckedOf = (row) => row.unchecked?.split("; ") ?? [];
export const uncheckedInWords = (row, words = "unchecked") =>
  uncheckedOf(row)
    .map((key) => plain(words, key))
    .join(" ");
export const uncheckedNote = (row, words) =>
  row.unchecked && aside(h("b", null, "Not checked: "), uncheckedInWords(row, words));
const kindsInWords = (kinds) => gravestFirst(kinds).map((kind) => plain("damage", kind));
export const personsMarks = (page) =>
  BY_A_PERSON.filter((key) => reasonsOf(page).includes(key)).map((key) => plain("reasons", key));

// The one cause of a page's state, and the action that would mend it. Null for a page that is not flagged.
export function causeOf(page) {
  const [state, reasons] = [stateOf(page), reasonsOf(page)];
  if (!FLAGGED.includes(state)) return null;
  if (state === "S")
    return { cause: `${spelled(kindsInWords(kindsOn(page))[0])}.`, action: "Confirm or correct what is marked." };
  if (state === "U")
    return {
      cause: "No word on the page could be checked.",
      action: "Add a word list for its language, or read the page and accept it.",
    };
  const holds = (one) => (page.figure_page || !one.figure) && one.reasons.some((key) => reasons.includes(key));
  return overview.causes.find(holds) ?? { cause: reasonsInWords(page)[0] ?? "", action: "" };
}

// Everything that a search should find on a page or in a report.
export const troubleText = (row, kinds) =>
  [row.reasons, ...reasonsInWords(row), ...kinds, ...kindsInWords(kinds)].join(" ");

// Why a report has its verdict, in a line.
export function verdictReason(report) {
  if (report.status !== "ok") return `${spelled(report.status)}. ${report.error ?? ""}`;
  const said = (letter, words) =>
    report.strip.includes(letter) && `${count(pagesIn(report.strip, letter), "page")} ${words}`;
  const kinds = kindsInWords(kindsIn(report.damage));
  const spots = kinds.length > 2 ? `${kinds.slice(0, 2).join(", ")} or other damage` : kinds.join(" or ");
  const pages = [
    said("Q", "quarantined"),
    said("B", "doubtful"),
    said("S", `with ${spots}`),
    said("U", "with words not checked"),
    said("A", "accepted"),
  ];
  const flagged = pages.filter(Boolean).join(", ");
  const textless = report.verdict === "unusable" && /^E*$/.test(report.strip) && "No page has text.";
  return [report.page_count_error, report.error, textless, flagged && `${flagged}.`].filter(Boolean).join(" ");
}
