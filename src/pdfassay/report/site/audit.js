// Conversions: the ranking of converters, each converted report, and one page beside its Markdown.

const FINDING_NOUNS = {
  hallucinations: "hallucination",
  omissions: "omission",
  changed_numbers: "changed number",
  changed_words: "changed word",
  misplaced: "misplacement",
  repetitions: "repetition",
};

const auditReason = (row) => [row.reason && plain("audit", row.reason), row.error].filter(Boolean).join(" ");
const conversionAddress = (converter, name, page) => address("conversion", { converter, document: name, page });

async function auditView({ show }) {
  const rows = rowsOf((await loadPart(overview.conversions)).conversions);
  const audited = sum(Object.values(counts.audited)) - (counts.audited.Skipped ?? 0);
  const name = (row) => (reportsByName.get(row.document)?.strip ? h("a", { href: conversionAddress(row.converter, row.document) }, named(row.document)) : named(row.document));
  const columns = [
    { title: "Report", value: (row) => row.document, show: (row) => [name(row), h("small", null, auditReason(row))] },
    { title: "Converter", value: (row) => row.converter, show: (row) => named(row.converter) },
    stateColumn("Status", AUDIT_STATES, (row) => row.status),
    ...statusColumns(),
  ];
  const filters = {
    ...EVERYTHING,
    Fail: { label: "Fail", test: (row) => row.status === "Fail" },
    Review: { label: "Pages to review", test: (row) => row.status === "Review" || row.review > 0 },
    skipped: { label: "Pages skipped", test: (row) => row.status === "Skipped" || row.skipped > 0 },
    Pass: { label: "Pass", test: (row) => row.status === "Pass" },
  };
  const text = (row) => `${row.converter} ${row.document} ${auditReason(row)}`;
  const skipped = [{ title: "Why", value: ([reason]) => plain("audit", reason) }, numberColumn("Pages or files", 1)];
  return [
    heading(audited ? `${number(counts.audited.Pass ?? 0)} of ${count(audited, "audited page")} passed` : "No page could be audited"),
    section("Converters", plainTable(converterColumns(), rowsOf(overview.converters)),
      aside("Counts are of pages. Those of a report that a converter left out count against its pass rate.")),
    section("Conversions", dataTable({ id: "audit", rows, noun: "conversion", columns, sorted: [2, 1], filters, chosen: show, text })),
    counts.skipped.length > 0 && section("Not audited, so not passed", plainTable(skipped, counts.skipped)),
    budgetNote(),
  ];
}

function statusColumns() {
  return Object.entries({ Pass: "passed", Review: "review", Fail: "failed", Skipped: "skipped" }).map(([title, name]) =>
    numberColumn(title, name, { hint: "Pages", wide: title !== "Fail" }));
}

function converterColumns() {
  const found = (row) => Object.entries(FINDING_NOUNS).filter(([name]) => row[name]).map(([name, noun]) => count(row[name], noun));
  const lacking = (row) => row.missing_documents > 0 && `${count(row.missing_documents, "report")} not converted`;
  return [
    numberColumn("Rank", "rank"),
    { title: "Converter", show: (row) => [h("b", null, named(row.converter)), h("small", null, joined([...found(row), lacking(row)], ", "))] },
    shareColumn("Pass rate", "pass_rate"),
    ...statusColumns(),
    shareColumn("Recall", "recall", { hint: "Share of the page's text that the conversion has.", wide: true }),
    shareColumn("Precision", "precision", { hint: "Share of the conversion's text that the page has.", wide: true }),
  ];
}

function auditStrip(converter, name, rows, current) {
  const cell = (row) => ({ page: row.page, state: AUDIT_STATES[row.status], href: conversionAddress(converter, name, row.page) });
  return pageStrip(rows.filter((row) => row.page != null).map(cell), `Pages by ${converter}`, current);
}

function auditStrips(report, { audited }) {
  const strips = [...new Set(audited.map((row) => row.converter))].map((converter) => {
    const rows = audited.filter((row) => row.converter === converter);
    const whole = rows.every((row) => row.reason === "no_conversion") ? rows.slice(0, 1) : rows.filter((row) => row.page == null);
    return [
      h("h3", null, named(converter)),
      whole.map((row) => h("p", null, badge(AUDIT_STATES[row.status]), " ", auditReason(row), row.file && [" ", code(row.file)])),
      rows.some((row) => row.page != null && row.reason !== "no_conversion") && auditStrip(converter, report.document, rows),
    ];
  });
  return strips.length > 0 && section("Conversions", strips);
}

async function conversionView({ converter, document: name, page: given }) {
  const report = reportsByName.get(name);
  const details = report && (await loadDetails(report));
  const rows = details?.audited.filter((row) => row.converter === converter && row.page != null) ?? [];
  const gravest = Object.keys(AUDIT_STATES).map((status) => rows.find((row) => row.status === status)).find(Boolean);
  const row = given == null ? gravest : rows.find((one) => one.page === Number(given));
  if (!row) return unknownView();
  const evidence = await loadCase(name, row.page, converter);
  const flagged = rows.filter((one) => one.status === "Fail" || one.status === "Review");
  const addressOf = (one) => one && conversionAddress(converter, name, one.page);
  const measures = row.recall == null ? [] : [`Recall ${percent(row.recall)}`, `Precision ${percent(row.precision)}`];
  const drawable = details.kind === "pdf" && row.page <= report.strip.length;
  const absence = row.findings > 0 && notice(`Its ${count(row.findings, "finding")} and its image are beyond the budget (report_pages=${settings.report_pages}). See `, code("tables/audit_findings.csv"), ".");
  return [
    crumbs(link("audit", {}, "Conversions"), reportLink(name)),
    h("div.title", null, heading(`Page ${row.page} `, h("small", null, "by ", named(converter))),
      stepper(addressOf(flagged.findLast((one) => one.page < row.page)), addressOf(flagged.find((one) => one.page > row.page)))),
    h("p.lead", null, badge(AUDIT_STATES[row.status]), " ", row.findings != null && `${row.findings ? count(row.findings, "finding") : "No finding"}. `, evidence?.findings.some((one) => one.reason === row.reason) ? "" : auditReason(row)),
    aside(joined([...measures, row.file && named(row.file), ...fileLinks(report, details, row.page)], " · ")),
    evidence ? conversionPanes(evidence, row.page, drawable) : absence,
    rows.length > 1 && section("Other pages", auditStrip(converter, name, rows, row.page)),
  ];
}

function conversionPanes({ findings, unlisted, lines, image }, page, drawable) {
  const quoted = (text) => (text ? h("div.quoted", { dir: "auto" }, text) : h("i", null, "nothing"));
  const inContext = (finding) => [quoted(finding.markdown_text), !lines.length && h("small", { dir: "auto" }, finding.context)];
  const what = (finding) => h("button.plain", { type: "button", "data-place": findings.indexOf(finding) }, plain("audit", finding.reason));
  const columns = [
    stateColumn("Severity", AUDIT_STATES, (finding) => finding.severity),
    { title: "Finding", show: what },
    { title: "The page has", show: (finding) => quoted(finding.source_text) },
    { title: "The Markdown has", show: inContext },
    numberColumn("Line", "markdown_line", { wide: true }),
  ];
  const places = findings.map(({ boxes, source_text: printed }) => ({ boxes, beside: !printed }));
  const list = h("div.places.findings", null, plainTable(columns, findings),
    unlisted > 0 && aside(`${number(unlisted)} more are in `, code("tables/audit_findings.csv"), "."),
    image?.file && places.some((place) => place.beside && place.boxes.length) && aside("A dashed box is the print next to which the Markdown adds text."),
    drawable && !image?.file && aside(whyNoImage(image)));
  const markdown = lines.map(([at, text]) => markdownLine(at, text, findings));
  return linkedPanes(list, image?.file ? imagePane(image, places, page) : null, lines.length > 0 && pane("The Markdown", textLines(markdown, true)));
}

// A finding's text is marked where its line holds it exactly once. Otherwise the line is marked.
function markdownLine(at, text, findings) {
  const line = { number: at, text, marks: [] };
  findings.forEach(({ markdown_line: where, markdown_text: part }, place) => {
    if (where !== at) return;
    const [before, ...after] = part ? text.split(part) : [];
    if (after.length === 1) line.marks.push([[...before].length, [...before].length + [...part].length, place]);
    else line.place ??= place;
  });
  return line;
}
