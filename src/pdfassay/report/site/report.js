// One report, and the list of flagged pages.

// Plain text where the corpus has no such page.
function pageLink(name, page, ...children) {
  return reportsByName.get(name)?.strip[page - 1] ? link("page", { document: name, page }, children) : children;
}

function reportStrip(report, current) {
  const cell = (letter, i) => ({ page: i + 1, state: PAGE_STATES[letter], href: address("page", { document: report.document, page: i + 1 }) });
  return pageStrip([...report.strip].map(cell), "Pages", current);
}

async function reportView({ document: name }) {
  const report = reportsByName.get(name);
  if (!report) return unknownView();
  const details = await loadDetails(report).catch(unlessMissing);
  const top = [
    crumbs(link("reports", {}, "Reports")),
    heading(named(name)),
    h("p.lead", null, badge(VERDICTS[report.verdict]), " ", verdictReason(report)),
    details && aside(joined([details.title && named(details.title), named(details.file), ...fileLinks(report, details)], " · ")),
  ];
  if (!report.strip) return [top, details && auditStrips(report, details)];
  const strip = section("Pages", reportStrip(report));
  if (!details) return [top, strip, missingNotice()];
  const flagged = details.pages.filter((page) => FLAGGED.includes(stateOf(page)));
  const anchors = (await loadPart(overview.anchors).catch(unlessMissing))?.anchors;
  const own = anchors ? rowsOf(anchors).filter((anchor) => anchor.document === name) : [];
  const verified = own.filter((anchor) => anchor.status === "verified").length;
  return [
    top,
    facts([
      ["Rank", report.rank == null ? UNMEASURED : `${number(report.rank)} of ${number(reports.length)}`],
      ["Confidence", score(report.confidence)],
      ["Wrong words, estimated", percent(report.est_word_error)],
      ["Corrupted numerals", number(report.corrupted_numerals)],
      ["Words a page", number(report.words_per_page)],
      ["Pages read by OCR", number(report.ocr_pages)],
      own.length > 0 && ["Anchors verified", link("anchors", { document: name, show: "all" }, `${number(verified)} of ${number(own.length)}`)],
    ]),
    strip,
    h("div.pair", null, section("Confidence by page", confidenceChart(details.pages)), section("Line lengths", lineLengthChart(details))),
    reasonsSection(name, details.pages),
    flagged.length > 0 && section("Flagged pages", pagesTable(flagged, false)),
    reviewsSection(name),
    auditStrips(report, details),
    section("More figures", moreFacts(report, details)),
  ];
}

function moreFacts(report, details) {
  const { traps } = details;
  return facts([
    ["Words", number(details.words)],
    ["Junk tokens", percent(details.junk_rate)],
    ["Unknown words", percent(details.oov_rate)],
    ["Language", details.language ?? UNMEASURED],
    ["Pages by pdfinfo", number(details.pdfinfo_pages)],
    ["Figure pages", number(details.figure_pages)],
    ["Pages with merged columns", number(details.merged_pages)],
    ["Words hyphenated at line ends", number(traps?.hyphenated_words)],
    ["Soft hyphens", number(traps?.soft_hyphens)],
    ["Ligatures", number(traps?.ligatures)],
    ["Sentences that cross a page", number(traps?.crossing_sentences)],
    ["PDF page minus printed number", number(traps?.printed_page_offset)],
    details.producer && ["Producer", named(details.producer)],
  ]);
}

const LISTED_RANGES = 12;

function reasonsSection(name, pages) {
  const byReason = new Map();
  for (const page of pages) {
    for (const reason of troubleOf(page)) {
      if (!byReason.has(reason)) byReason.set(reason, { reason, size: 0, quarantined: 0, ranges: [] });
      const found = byReason.get(reason);
      found.size += 1;
      found.quarantined += stateOf(page) === "Q";
      if (found.ranges.at(-1)?.[1] === page.page - 1) found.ranges.at(-1)[1] = page.page;
      else found.ranges.push([page.page, page.page]);
    }
  }
  const rows = [...byReason.values()].sort((a, b) => b.quarantined - a.quarantined || b.size - a.size);
  const range = ([first, last]) => pageLink(name, first, first === last ? first : `${first}–${last}`);
  const where = ({ ranges }) => [joined(ranges.slice(0, LISTED_RANGES).map(range), ", "), ranges.length > LISTED_RANGES && ", …"];
  const columns = [{ title: "What was found", value: (row) => row.reason }, numberColumn("Pages", "size"), { title: "Where", show: where }];
  return rows.length > 0 && section("Reasons", plainTable(columns, rows));
}

function pagesTable(rows, acrossReports, chosen) {
  const name = (page) => reports[page.owner].document;
  const why = (page) => troubleOf(page).join(" ");
  const columns = [
    acrossReports && { title: "Report", value: name, show: (page) => reportLink(name(page)) },
    { title: "Page", value: (page) => page.page, show: (page) => h("span.unbroken", null, pageLink(name(page), page.page, `Page ${page.page}`)) },
    stateColumn("State", PAGE_STATES, stateOf),
    confidenceColumn({ wide: true }),
    { title: "Why", value: why },
  ].filter(Boolean);
  const filters = { ...EVERYTHING, ...filtersFor(PAGE_STATES, stateOf) };
  return dataTable({ id: "pages", rows, noun: "page", columns, filters, chosen, text: (page) => `${name(page)} ${why(page)}` });
}

async function pagesView({ show }) {
  const rows = rowsOf((await loadPart(overview.flagged)).pages);
  if (!rows.length) return heading("No page is flagged");
  const order = "Each report's worst page comes first, then each one's next.";
  return [heading(count(rows.length, "flagged page")), aside(order), budgetNote(), pagesTable(rows, true, show)];
}
