// One page: its image beside the served text, with the trouble marked in both.

import { chosen, link } from "./address.js";
import { csvLine } from "./csv.js";
import { live, loadCase, loadDetails, plain, reportsByName, settings } from "./data.js";
import { aside, code, copyable, crumbs, facts, h, heading, joined, named, notice, replace, section } from "./dom.js";
import { pageDecisions, typingPane } from "./editor.js";
import { count, number, percent, score, spelled } from "./format.js";
import { fileLinks, reportLink, unknownView } from "./links.js";
import { neighbours, reportStrip } from "./pages.js";
import { imagePane, linkedPanes, pane, stepper } from "./panes.js";
import { makeEditable, withPickedRange } from "./picking.js";
import { serveHint, whyNoImage } from "./picture.js";
import { badge, FLAGGED, PAGE_STATES, SOURCES } from "./states.js";
import { textView } from "./text.js";
import { causeOf, gravestFirst, personsMarks, reasonsInWords, stateOf, uncheckedNote } from "./trouble.js";
import { unappliedNotices } from "./unapplied.js";

const REVIEW_COLUMNS = "document,page,decision,fingerprint,note";
// Of one kind of trouble, this many are listed until the rest are asked for.
const LISTED_PLACES = 12;
const QUOTED_LENGTH = 30;

export async function pageView(parameters) {
  const { document: name } = parameters;
  const [report, at] = [reportsByName.get(name), Number(parameters.page)];
  if (!report?.strip[at - 1]) return unknownView();
  const [details, evidence, beside] = await Promise.all([
    loadDetails(report),
    loadCase(name, at),
    neighbours(report, at, parameters),
  ]);
  // The live report knows of decisions that the tables do not have yet.
  const page = { ...details.pages[at - 1], document: name, ...evidence?.row };
  report.strip = report.strip.slice(0, at - 1) + stateOf(page) + report.strip.slice(at);
  const { cause, action } = causeOf(page) ?? {};
  return [
    crumbs(link("reports", {}, "Reports"), reportLink(name)),
    h(
      "div.title",
      null,
      heading(`Page ${at} `, h("small", null, `of ${number(report.strip.length)}`)),
      live && pageDecisions(page),
      stepper(...beside),
    ),
    h(
      "p.lead",
      null,
      badge(PAGE_STATES[stateOf(page)]),
      " ",
      joined([cause, action && h("b", null, action), ...personsMarks(page)], " "),
    ),
    aside(joined([...measures(page), ...fileLinks(report, details, at)], " · ")),
    uncheckedNote(page),
    unappliedNotices(name, at),
    evidence ? pagePanes(evidence, page, details.kind === "pdf") : notice(whyNoText(page), serveHint()),
    page.reasons &&
      h(
        "details",
        null,
        h("summary", null, "Everything that was noted of this page"),
        aside(reasonsInWords(page).join(" ")),
      ),
    !live && reviewSection(page),
    report.strip.length > 1 && section("Other pages", reportStrip(report, at)),
  ];
}

function measures(page) {
  return [
    SOURCES[page.source],
    count(page.words, "word"),
    page.confidence != null && `Confidence ${score(page.confidence)}`,
    page.est_word_error != null && `${percent(page.est_word_error)} wrong words, estimated`,
    page.printed_page && ["Printed as ", named(page.printed_page)],
    page.figure_page && "Figure page",
  ];
}

function whyNoText(page) {
  if (!FLAGGED.includes(stateOf(page))) return "Only flagged pages have their text and image in this file. ";
  return `This page's text and image are beyond the budget (report_pages=${settings.report_pages}). `;
}

function pagePanes(evidence, page, isPdf) {
  const found = evidence.places.map((place, index) => ({ ...place, index }));
  const places = live ? withPickedRange(found, evidence) : found;
  const list = h(
    "div.places",
    null,
    gravestFirst(found.map((place) => place.kind)).map((kind) =>
      placesOfKind(
        kind,
        found.filter((place) => place.kind === kind),
      ),
    ),
    evidence.unlisted > 0 && aside(`${number(evidence.unlisted)} more are in `, code("tables/damage.csv"), "."),
    !evidence.image?.file && aside(isPdf ? whyNoImage(evidence.image) : "Supplied text has no image."),
  );
  const print = evidence.image?.file && imagePane(evidence.image, places, page.page, evidence.turns);
  if (live && chosen().typing) return linkedPanes({ list, places, panes: [print, typingPane(page, evidence.text)] });
  const text = evidence.text ? textView(evidence, places) : h("p.empty", null, "No text is served for this page.");
  const served = pane("The served text", [text, evidence.cut && h("p.empty", null, "The rest is in the text file.")]);
  const onChoice = live && makeEditable(page, evidence, places, { print, served, text });
  return linkedPanes({ list, places, panes: [print, served], onChoice: onChoice || null });
}

function placesOfKind(kind, places) {
  const item = ({ range, text, lines: [first, last], alternative, index }) => {
    if (!range) return h("q", { dir: "auto" }, text);
    const lines = last > first ? `lines ${first}–${last}` : `line ${first}`;
    const title = alternative ? `${lines}. Another reading: ${alternative}` : lines;
    return h(
      "button.chip",
      { type: "button", "data-place": index, title },
      text.length <= QUOTED_LENGTH ? named(text) : lines,
    );
  };
  const expand = () => {
    replace(items, places.map(item)).children[LISTED_PLACES].focus();
  };
  const more =
    places.length > LISTED_PLACES &&
    h("button.chip", { type: "button", click: expand }, `${number(places.length - LISTED_PLACES)} more…`);
  const items = h("span.chips", null, places.slice(0, LISTED_PLACES).map(item), more);
  return h("p.kind", null, h("b", null, spelled(plain("damage", kind))), items);
}

function reviewSection(page) {
  const line = (decision) => [
    spelled(decision),
    copyable(`the line to ${decision} this page`, csvLine([page.document, page.page, decision, page.fingerprint, ""])),
  ];
  return h(
    "section.review",
    null,
    h("h2", null, "Your verdict"),
    aside(
      "With ",
      code("pdfassay serve"),
      " one key accepts, quarantines or corrects this page. Or add a line to ",
      code("reviews.csv"),
      " in the data folder, and run again.",
    ),
    facts([line("accept"), line("quarantine"), ["A new file starts with", copyable("the header", REVIEW_COLUMNS)]]),
  );
}
