// The first screen: which reports can be used, and what must be looked at.

const reportLink = (name) => link("report", { document: name }, named(name));
const hasProblem = (report) => report.page_count_error != null;

function overviewView({ show }) {
  if (!reports.length) return [heading("The corpus is empty"), aside("Put PDFs in ", code("pdfs/"), " or text in ", code("texts/"), " under the data folder, and run again."), lookAt()];
  const sizes = new Map(tally(reports.map((report) => report.verdict)));
  const usable = (sizes.get("ready") ?? 0) + (sizes.get("care") ?? 0);
  const tiles = Object.entries(VERDICTS).map(([key, verdict]) =>
    h(`a.tile.${sizes.has(key) ? verdict.tone : "zero"}`, { href: address("reports", { show: key }) },
      h("b", null, number(sizes.get(key) ?? 0)), badge(verdict), h("small", null, verdict.meaning)));
  const pages = sum(reports.map((report) => report.strip.length));
  const byOcr = sum(reports.map((report) => report.ocr_pages ?? 0));
  const effort = settings.quality === "fast" ? ". With quality=fast no OCR is run, so scans and damaged pages were not read again." : `, ${byOcr ? number(byOcr) : "none"} read by OCR.`;
  return [
    h("div.summary", null,
      h("div", null, heading(`${number(usable)} of ${count(reports.length, "report")} can be used`), aside(count(pages, "page"), effort), h("div.tiles", null, tiles), ranking()),
      lookAt()),
    section("Reports", reportsTable(show)),
    reviewsSection(),
    h("footer", null,
      aside(`A report is not usable if more than ${number(100 * settings.report_max_quarantined)}% of its pages that are not empty are quarantined, if it has no text, or if its page count is not confirmed. A dash is a value that could not be measured.`),
      budgetNote()),
  ];
}

function lookAt() {
  const pagesOf = (letter) => sum(reports.map((report) => pagesIn(report.strip, letter)));
  const failedAnchors = sum(Object.values(counts.anchors)) - (counts.anchors.verified ?? 0);
  const items = [
    [reports.filter((report) => report.verdict === "failed").length, "file", "could not be read", "bad", address("reports", { show: "failed" })],
    [reports.filter(hasProblem).length, "page count", "not confirmed", "bad", address("reports", { show: "count" })],
    [pagesOf("Q"), "page", "quarantined", "bad", address("pages", { show: "Q" })],
    [failedAnchors, "anchor", "failed", "bad", address("anchors")],
    [counts.audited.Fail, "converted page", "failed the audit", "bad", address("audit", { show: "Fail" })],
    [overview.reviews.length, "review", "lapsed or did not apply", "warn", address("reviews")],
    [counts.audited.Review, "converted page", "to review", "warn", address("audit", { show: "Review" })],
    [counts.bad_handles, "anchor", "with a handle that does not match", "warn", address("anchors", { show: "handle" })],
    [pagesOf("B"), "page", "doubtful", "warn", address("pages", { show: "B" })],
    [pagesOf("S"), "page", "damaged in places", "spot", address("pages", { show: "S" })],
    [pagesOf("U"), "page", "with words not checked", "spot", address("pages", { show: "U" })],
    [counts.audited.Skipped, "page audit", "skipped", "none", address("audit", { show: "skipped" })],
  ].filter(([size]) => size);
  const signs = { bad: "✕", warn: "!", spot: "•", none: "–" };
  const item = ([size, noun, what, tone, href]) => h("li", null, h("a", { href }, badge(state([h("b", null, count(size, noun)), ` ${what}`], tone, signs[tone]))));
  return h("section.look", null, h("h2", null, "To look at"), items.length ? h("ul", null, items.map(item)) : aside("Nothing was flagged."));
}

function ranking() {
  const ranked = rowsOf(overview.converters).filter((converter) => converter.rank != null);
  const entry = (one) => [`${one.rank}.\u00a0`, link("audit", {}, named(one.converter))];
  return ranked.length > 1 && h("p.aside.ranking", null, "Converters, best first: ", joined(ranked.map(entry), ", "));
}

function reportsTable(chosen) {
  const order = Object.keys(VERDICTS);
  const columns = [
    { title: "Report", value: (report) => report.document, show: (report) => [reportLink(report.document), h("small", null, verdictReason(report))] },
    { ...stateColumn("Verdict", VERDICTS, (report) => report.verdict), value: (report) => order.indexOf(report.verdict) * (reports.length + 1) + (report.rank ?? reports.length) },
    numberColumn("Pages", "pages"),
    { title: "By page", value: (report) => report.quarantined_pages / report.pages || 0, show: (report) => smallStrip(report.strip), hint: "Taller is worse. Sorts by the share of pages quarantined.", wide: true },
    confidenceColumn({ hint: "Mean of the pages that have text, from 0 to 100.", wide: true }),
    shareColumn("Wrong words", "est_word_error", { hint: "Estimated share of words that are wrong.", wide: true }),
    numberColumn("Corrupted numerals", "corrupted_numerals", { hint: "Numerals with a letter or mark in place of a digit.", wide: true }),
    numberColumn("Words a\u00a0page", "words_per_page", { wide: true }),
    numberColumn("OCR pages", "ocr_pages", { wide: true }),
  ];
  const filters = {
    ...EVERYTHING,
    usable: { label: "Can be used", test: (report) => order.indexOf(report.verdict) < 2 },
    ...filtersFor(VERDICTS, (report) => report.verdict),
    count: { label: "Page count", test: hasProblem },
  };
  const tools = (matching) => h("button", { type: "button", click: () => saveShortlist(matching()) }, "Save list");
  const text = (report) => `${report.document} ${verdictReason(report)}`;
  return dataTable({ id: "reports", rows: reports, noun: "report", columns, sorted: [1, 1], filters, chosen, text, tools });
}

function saveShortlist(rows) {
  const names = ["document", "verdict", "rank", "pages", "quarantined_pages", "confidence", "est_word_error"];
  const lines = [names, ...rows.map((row) => names.map((name) => row[name]))].map((cells) => `${csvLine(cells)}\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  h("a", { href, download: "shortlist.csv" }).click();
}

function reviewsSection(name) {
  const rows = rowsOf(overview.reviews).filter((review) => name == null || review.document === name);
  return rows.length > 0 && section("Reviews that were not applied", reviewsTable(rows));
}

function reviewsTable(rows) {
  const where = (review) => [named(review.document), `, page ${review.page}`];
  const columns = [
    { title: "Page", value: (review) => review.document, show: (review) => pageLink(review.document, review.page, where(review)) },
    { title: "Decision", value: (review) => review.decision },
    { title: "Why not", value: (review) => review.message },
  ];
  return dataTable({ id: "reviews", rows, noun: "review", columns, filters: EVERYTHING, text: (review) => review.document });
}

function reviewsView() {
  return [heading("Reviews that were not applied"), aside("These pages have the verdict that they would have without a review."), reviewsTable(rowsOf(overview.reviews))];
}

function budgetNote() {
  const { cases: wanted, views, drawn, failed } = overview.budget;
  const left = views - drawn - failed;
  const images = settings.quality === "fast" ? "No images are drawn with quality=fast."
    : `Images: ${number(drawn)} drawn` + (failed ? `, ${number(failed)} could not be drawn` : "")
      + (left ? `, ${number(left)} left out (report_images=${settings.report_images}).` : ".");
  const texts = wanted > cases.size && `Text and images of ${number(wanted - cases.size)} of the ${number(wanted)} flagged and audited pages are left out (report_pages=${settings.report_pages}).`;
  return (views > 0 || texts) && aside(joined([views > 0 && images, texts], " "));
}
