// Anchors: each failed one with its crop and its fix.

const ANCHORS_AT_ONCE = 20;
// Comparing two passages takes the product of their lengths.
const MOST_COMPARED_WORDS = 600;

async function anchorsView({ show, document: name }) {
  const part = await loadPart(overview.anchors);
  const rows = rowsOf(part.anchors).filter((anchor) => name == null || anchor.document === name);
  const statuses = Object.keys(ANCHOR_STATES);
  rows.sort((a, b) => statuses.indexOf(a.status) - statuses.indexOf(b.status));
  const [figures, keyOf] = [new Map(), (row) => JSON.stringify([row.file, row.id])];
  for (const figure of rowsOf(part.figures)) figures.set(keyOf(figure), [...(figures.get(keyOf(figure)) ?? []), figure]);
  const figuresOf = (anchor) => figures.get(keyOf(anchor)) ?? [];
  const isVerified = (anchor) => anchor.status === "verified";
  const verified = rows.filter(isVerified).length;
  const filters = {
    failed: { label: "Failed", test: (anchor) => !isVerified(anchor) },
    ...filtersFor(ANCHOR_STATES, (anchor) => anchor.status),
    handle: { label: "Handle does not match", test: (anchor) => isVerified(anchor) && anchor.given_handle_ok === false },
    figures: { label: "Verified, figure not usable", test: (anchor) => isVerified(anchor) && figuresOf(anchor).some((figure) => !figure.usable) },
    ...EVERYTHING,
  };
  const all = rows.flatMap(figuresOf);
  return [
    name != null && crumbs(link("reports", {}, "Reports"), reportLink(name)),
    heading(`${number(verified)} of ${count(rows.length, "anchor")} verified`),
    all.length > 0 && aside(`${number(all.filter((figure) => figure.usable).length)} of the ${count(all.length, "figure")} in them can be used.`),
    browser({
      id: "anchors", rows, noun: "anchor", filters, step: ANCHORS_AT_ONCE,
      chosen: show ?? (verified === rows.length ? "all" : "failed"),
      text: (anchor) => `${anchor.id} ${anchor.document ?? ""} ${anchor.quote ?? ""}`,
      draw: (shown) => shown.map((anchor) => anchorCard(anchor, part.crops[anchor.index], figuresOf(anchor))),
    }),
  ];
}

function anchorCard(anchor, crop, figures) {
  const { document: name, page, found_page: found, suggestion } = anchor;
  const verified = anchor.status === "verified";
  const [quote, nearest] = compared(anchor.quote ?? "", suggestion);
  const figure = (one) => h("div", null, code(one.figure), " ", one.usable ? "Usable." : one.reason);
  const where = [reportsByName.has(name) ? reportLink(name) : name && named(name), page != null && pageLink(name, page, `page ${page}`)];
  const box = [anchor.box_left, anchor.box_top, anchor.box_right, anchor.box_bottom];
  const caption = [suggestion ? "The nearest passage, on " : "Found on ", pageLink(name, anchor.box_page, `page ${anchor.box_page}`), "."];
  return h("article.card", null,
    h("div", null,
      h("h2", null, badge(ANCHOR_STATES[anchor.status]), named(anchor.id)),
      aside(joined([...where, named(anchor.file)], " · ")),
      anchor.reason && h("p", null, anchor.reason),
      facts([
        anchor.quote && ["Quote", h("span", { dir: "auto" }, quote)],
        suggestion && ["Nearest", copyable("the nearest passage", nearest)],
        !verified && ["Fix", anchorFix(anchor)],
        verified && found !== page && ["Found on", pageLink(name, found, `page ${found}`)],
        verified && anchor.normalisations && ["Differs only in", anchor.normalisations],
        verified && anchor.handle && ["Handle", copyable("the handle", anchor.handle)],
        verified && figures.length > 0 && ["Figures", figures.map(figure)],
      ])),
    !verified && anchor.box_left != null
      && h("figure", null, crop?.file ? picture(crop, [[box, null]], "The passage as printed") : null, h("figcaption", null, caption, !crop?.file && ` ${whyNoImage(crop)}`)));
}

function anchorFix({ status, document: name, page, found_page: found, box_page: near, suggestion }) {
  if (status === "wrong_page") return h("b", null, `Cite page ${found}.`);
  if (status === "quarantined") return ["Quote another page or, if its text is right, accept ", pageLink(name, found ?? page, `page ${found ?? page}`), "."];
  if (status === "damaged") return "Quote a passage without damage.";
  if (suggestion) return h("b", null, `If the print agrees, quote the nearest passage${near === page ? "" : ` and cite page ${near}`}.`);
  if (status === "unknown_document") return ["Name a report as the ", link("reports", {}, "list"), " spells it."];
  return status === "not_found" ? "No passage is near it. Check the report's name, or choose another quote." : "Mend what the message names.";
}

// Both texts, each with the words marked that are not in their longest common sequence.
function compared(one, other) {
  const [a, b] = [one, other ?? ""].map((text) => text.split(/\s+/));
  if (!other || Math.max(a.length, b.length) > MOST_COMPARED_WORDS) return [one, other];
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  }
  const [left, right] = [[], []];
  while (left.length < a.length || right.length < b.length) {
    const [i, j] = [left.length, right.length];
    if (a[i] === b[j]) [left[i], right[j]] = [a[i], b[j]];
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) left.push(h("mark", null, a[i]));
    else right.push(h("mark", null, b[j]));
  }
  return [joined(left, " "), joined(right, " ")];
}
