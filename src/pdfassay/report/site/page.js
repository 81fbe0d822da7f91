// One page: its image beside the served text, with the trouble marked in both.

const REVIEW_COLUMNS = "document,page,decision,fingerprint,note";
// Of one kind of trouble, this many are listed until the rest are asked for.
const LISTED_PLACES = 12;

async function pageView({ document: name, page: given }) {
  const [report, at] = [reportsByName.get(name), Number(given)];
  if (!report?.strip[at - 1]) return unknownView();
  const [details, evidence] = await Promise.all([loadDetails(report), loadCase(name, at)]);
  const page = details.pages[at - 1];
  const measures = [
    SOURCES[page.source],
    count(page.words, "word"),
    page.confidence != null && `Confidence ${score(page.confidence)}`,
    page.est_word_error != null && `${percent(page.est_word_error)} wrong words, estimated`,
    page.printed_page && ["Printed as ", named(page.printed_page)],
    page.figure_page && "Figure page",
  ];
  const reasons = evidence ? reasonsInWords(page) : troubleOf(page);
  const absence = FLAGGED.includes(stateOf(page))
    ? `This page's text and image are beyond the budget (report_pages=${settings.report_pages}).`
    : "Only flagged pages have their text and image in the report.";
  return [
    crumbs(link("reports", {}, "Reports"), reportLink(name)),
    h("div.title", null, heading(`Page ${at} `, h("small", null, `of ${number(report.strip.length)}`)),
      stepper(nextFlagged(report, at, -1), nextFlagged(report, at, 1))),
    h("p.lead", null, badge(PAGE_STATES[stateOf(page)]), " ", reasons.join(" ")),
    aside(joined([...measures, ...fileLinks(report, details, at)], " · ")),
    rowsOf(overview.reviews).filter((review) => review.document === name && review.page === at).map((review) => notice(`Your review was not applied. ${review.message}`)),
    evidence ? pagePanes(evidence, page, details.kind === "pdf") : notice(absence),
    reviewSection(name, page),
    report.strip.length > 1 && section("Other pages", reportStrip(report, at)),
  ];
}

// The address of the nearest flagged page in a direction, in this report or another.
function nextFlagged(report, page, step) {
  for (let here = report; here; here = reports[here.index + step]) {
    const first = here === report ? page + step : step > 0 ? 1 : here.strip.length;
    for (let at = first; here.strip[at - 1]; at += step) {
      if (FLAGGED.includes(here.strip[at - 1])) return address("page", { document: here.document, page: at });
    }
  }
  return null;
}

function pagePanes(evidence, page, isPdf) {
  const places = evidence.trouble.map(([kind, text, first, last, range, boxes], index) => ({ kind, text, first, last, range, boxes, index }));
  const text = evidence.text ? textLines(markedLines(evidence.text, places)) : h("p.empty", null, "No text is served for this page.");
  const list = h("div.places", null,
    gravestFirst(places.map((place) => place.kind)).map((kind) => placesOfKind(kind, places.filter((place) => place.kind === kind))),
    evidence.unlisted > 0 && aside(`${number(evidence.unlisted)} more are in `, code("tables/damage.csv"), "."),
    !evidence.image?.file && aside(isPdf ? whyNoImage(evidence.image) : "Supplied text has no image."));
  return linkedPanes(list,
    evidence.image?.file ? imagePane(evidence.image, places, page.page) : null,
    pane("The served text", [text, evidence.cut && h("p.empty", null, "The rest is in the text file.")]));
}

// Trouble within a line marks its characters. Any other marks its whole lines.
function markedLines(text, places) {
  let start = 0;
  return text.split("\n").map((content, i) => {
    const [from, to] = [start, start + [...content].length];
    start = to + 1;
    const here = places.filter(({ range }) => range && range[0] < to && range[1] > from);
    const isWhole = ({ range }) => range[0] <= from && range[1] >= to;
    const marks = here.filter((place) => !isWhole(place)).map(({ range, index }) => [Math.max(range[0] - from, 0), range[1] - from, index]);
    return { number: i + 1, text: content, marks, place: here.find(isWhole)?.index };
  });
}

const QUOTED_LENGTH = 30;

function placesOfKind(kind, places) {
  const item = ({ range, text, first, last, index }) => {
    if (!range) return h("q", { dir: "auto" }, text);
    const lines = last > first ? `lines ${first}–${last}` : `line ${first}`;
    return h("button.chip", { type: "button", "data-place": index, title: lines }, text.length <= QUOTED_LENGTH ? named(text) : lines);
  };
  const expand = () => {
    replace(items, places.map(item)).children[LISTED_PLACES].focus();
  };
  const more = places.length > LISTED_PLACES && h("button.chip", { type: "button", click: expand }, `${number(places.length - LISTED_PLACES)} more…`);
  const items = h("span.chips", null, places.slice(0, LISTED_PLACES).map(item), more);
  return h("p.kind", null, h("b", null, spelled(plain("damage", kind))), items);
}

function reviewSection(name, page) {
  const line = (decision) => [spelled(decision), copyable(`the line to ${decision} this page`, csvLine([name, page.page, decision, page.fingerprint, ""]))];
  return h("section.review", null, h("h2", null, "Your verdict"),
    aside("To overrule this verdict, add a line to ", code("reviews.csv"), " in the data folder and run again. It holds for as long as the text has the fingerprint ", code(page.fingerprint), "."),
    facts([line("accept"), line("quarantine"), ["A new file starts with", copyable("the header", REVIEW_COLUMNS)]]));
}
