// Anchors: each with its crops and, where it failed, its fix.

import { chosen, link, remember } from "./address.js";
import { saveButton } from "./csv.js";
import { live, loadPart, overview, request, rowsOf } from "./data.js";
import { aside, code, copyable, crumbs, facts, h, heading, joined, named, replace } from "./dom.js";
import { count, number } from "./format.js";
import { pageLink, reportLink } from "./links.js";
import { picture, whyNoImage } from "./picture.js";
import { ANCHOR_STATES, badge } from "./states.js";
import { browser, dataTable, EVERYTHING, filtersFor, numberColumn } from "./table.js";
import { uncheckedInWords } from "./trouble.js";

const ANCHORS_AT_ONCE = 20;
const SAVED_ANCHOR_COLUMNS = [
  "id",
  "document",
  "page",
  "quote",
  "status",
  "reason",
  "found_page",
  "suggestion",
  "handle",
  "file",
  "unchecked",
];

const isVerified = (anchor) => anchor.status === "verified";

export async function anchorsView({ document: name, anchor: id }) {
  const part = await loadPart(overview.anchors);
  const rows = rowsOf(part.anchors).filter(
    (anchor) => (name == null || anchor.document === name) && (id == null || anchor.id === id),
  );
  const statuses = Object.keys(ANCHOR_STATES);
  rows.sort((a, b) => statuses.indexOf(a.status) - statuses.indexOf(b.status));
  const figures = Map.groupBy(rowsOf(part.figures), (figure) => figure.anchor_number);
  const figuresOf = (anchor) => figures.get(anchor.anchor_number) ?? [];
  const verified = rows.filter(isVerified).length;
  const failed = { failed: { label: "Failed", test: (anchor) => !isVerified(anchor) } };
  const filters = {
    // The first is the one on show.
    ...(verified < rows.length && id == null ? { ...failed, ...EVERYTHING } : { ...EVERYTHING, ...failed }),
    ...filtersFor(ANCHOR_STATES, (anchor) => anchor.status),
    handle: {
      label: "Handle does not match",
      test: (anchor) => isVerified(anchor) && anchor.given_handle_ok === false,
    },
    unchecked: { label: "Verified, not all checked", test: (anchor) => isVerified(anchor) && anchor.unchecked != null },
    figures: {
      label: "Verified, figure not usable",
      test: (anchor) => isVerified(anchor) && figuresOf(anchor).some((figure) => !figure.usable),
    },
  };
  const all = rows.flatMap(figuresOf);
  return [
    (name != null || id != null) && crumbs(link("anchors", {}, "All anchors"), name != null && reportLink(name)),
    heading(`${number(verified)} of ${count(rows.length, "anchor")} verified`),
    all.length > 0 &&
      aside(
        `${number(all.filter((figure) => figure.usable).length)} of the ${count(all.length, "figure")} in them can be used.`,
      ),
    byDocument(rows),
    browser({
      rows,
      noun: "anchor",
      filters,
      step: ANCHORS_AT_ONCE,
      key: (anchor) => anchor.id,
      text: (anchor) =>
        [anchor.id, anchor.document, anchor.file, anchor.quote, anchor.suggestion, anchor.reason].join(" "),
      tools: (matching) => saveButton("anchors.csv", SAVED_ANCHOR_COLUMNS, matching),
      draw: (shown) => shown.map((anchor) => anchorCard(anchor, part, figuresOf(anchor))),
    }),
  ];
}

function byDocument(anchors) {
  const rows = [...Map.groupBy(anchors, (anchor) => anchor.document ?? "")].map(([name, own]) => {
    const verified = own.filter(isVerified).length;
    return { document: name, anchors: own.length, verified, failed: own.length - verified };
  });
  const columns = [
    {
      title: "Report",
      value: (row) => row.document,
      show: (row) => (row.document ? link("anchors", { document: row.document }, named(row.document)) : "None named"),
    },
    numberColumn("Anchors", "anchors"),
    numberColumn("Verified", "verified"),
    numberColumn("Failed", "failed"),
  ];
  const tools = (matching) => saveButton("anchors-by-report.csv", Object.keys(rows[0]), matching);
  const table = () =>
    dataTable({
      prefix: "counts.",
      rows,
      noun: "report",
      columns,
      sorted: "-Failed",
      filters: EVERYTHING,
      text: (row) => row.document,
      tools,
    });
  const toggle = (event) => remember({ counts: event.target.open ? "open" : null });
  return (
    rows.length > 1 &&
    h("details", { open: chosen().counts != null, toggle }, h("summary", null, "Counts by report"), table())
  );
}

function anchorCard(anchor, part, figures) {
  const { document: name, page, found_page: found, suggestion } = anchor;
  const verified = isVerified(anchor);
  const [inQuote, inNearest] = part.marks[anchor.index] ?? [[], []];
  const where = [name && reportLink(name), page != null && pageLink(name, page, `page ${page}`)];
  return h(
    "article.card",
    null,
    h(
      "div",
      null,
      h("h2", null, badge(ANCHOR_STATES[anchor.status]), link("anchors", { anchor: anchor.id }, named(anchor.id))),
      aside(joined([...where, named(anchor.file)], " · ")),
      anchor.reason && h("p", null, anchor.reason),
      facts([
        anchor.quote && ["Quote", h("span", { dir: "auto" }, withMarks(anchor.quote, inQuote))],
        suggestion && ["Nearest", copyable("the nearest passage", withMarks(suggestion, inNearest))],
        !verified && ["Fix", anchorFix(anchor)],
        verified && found !== page && ["Found on", pageLink(name, found, `page ${found}`)],
        verified && anchor.normalisations && ["Differs only in", anchor.normalisations],
        verified && anchor.unchecked && ["Not checked", uncheckedInWords(anchor)],
        verified && anchor.handle && ["Handle", copyable("the handle", anchor.handle)],
        verified && figures.length > 0 && ["Figures", figures.map(figureLine)],
      ]),
    ),
    anchor.box_left != null && (live || !verified) && cropsOf(anchor, part),
  );
}

function withMarks(text, ranges) {
  const characters = [...text];
  const edges = [0, ...ranges.flat(), characters.length];
  return edges.slice(1).map((end, i) => {
    const piece = characters.slice(edges[i], end).join("");
    return i % 2 ? h("mark", null, piece) : piece;
  });
}

function figureLine({ figure, image_check: check, usable, reason }) {
  return h(
    "div",
    null,
    code(figure),
    " ",
    joined([check === "agrees" && h("b", null, "Confirmed on the image."), usable ? "Usable." : reason], " "),
  );
}

function cropsOf(anchor, part) {
  const crop = ({ page, clip, image, lines, faults }) => {
    const marks = [...lines.map((box) => ({ box, kind: "passage" })), ...faults.map((box) => ({ box }))];
    return [
      image?.file && picture(image, { marks, area: clip, description: "The passage as printed" }),
      h(
        "figcaption",
        null,
        anchor.suggestion ? "The nearest passage, on " : "Found on ",
        pageLink(anchor.document, page, `page ${page}`),
        ". ",
        !image?.file && whyNoImage(image),
      ),
    ];
  };
  if (!live)
    return h(
      "figure",
      null,
      (part.crops[anchor.index] ?? [{ page: anchor.box_page, lines: [], faults: [] }]).map(crop),
    );
  const figure = h("figure");
  request("crops", { row: anchor.index, edition: overview.edition }).then(
    (crops) => replace(figure, crops.map(crop)),
    (error) => replace(figure, aside(error.message)),
  );
  return figure;
}

function anchorFix({ status, document: name, page, found_page: found, box_page: near, suggestion }) {
  const onPage = (at) => pageLink(name, at, `page ${at}`);
  if (status === "wrong_page") return h("b", null, `Cite page ${found}.`);
  if (status === "quarantined")
    return ["Quote another page or, if its text is right, accept ", onPage(found ?? page), "."];
  if (status === "damaged") {
    return [
      "Confirm or correct the damage ",
      live ? link("queue", { document: name, show: "anchors" }, "in the queue") : ["with ", code("pdfassay serve")],
      ".",
    ];
  }
  if (suggestion) {
    const advice = `If the print agrees with the nearest passage, quote that${near === page ? "" : ` and cite page ${near}`}.`;
    return [h("b", null, advice), " If it agrees with the quote, correct ", onPage(near), "."];
  }
  if (status === "unknown_document") return ["Name a report as the ", link("reports", {}, "list"), " spells it."];
  return status === "not_found"
    ? "No passage is near it. Check the report's name, or choose another quote."
    : "Mend what the message names.";
}
