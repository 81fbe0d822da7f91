// A page's image beside text, with a list of places that points into both.

// Around a box, as a share of the image's width, so that its line does not touch the print.
const CLEARANCE = 0.0025;

// `boxes` are [box, the index of its place, whether it only stands beside that place].
function picture(image, boxes, description) {
  const [left, top, right, bottom] = image.area;
  const gap = CLEARANCE * (right - left);
  const outline = ([[x, y, x2, y2], place, beside]) =>
    svg(`rect.${beside ? "beside" : ""}`, { x: x - gap, y: y - gap, width: x2 - x + 2 * gap, height: y2 - y + 2 * gap, "data-place": place });
  const error = () => frame.replaceWith(missingNotice());
  const frame = h("div.picture", null,
    h("img", { src: embedded(image.file) ?? image.file, alt: description, error }),
    svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, preserveAspectRatio: "none", "aria-hidden": "true" }, boxes.map(outline)));
  // So that a box can be scrolled to before the image has loaded.
  frame.style.aspectRatio = `${right - left} / ${bottom - top}`;
  return frame;
}

function whyNoImage(image) {
  if (image?.error) return `The image could not be drawn. ${image.error}`;
  if (settings.quality === "fast") return "No images are drawn with quality=fast.";
  return `The image is beyond the budget (report_images=${settings.report_images}).`;
}

function pane(title, content, tool) {
  return h("section.pane", null, h("div.pane-head", null, h("h2", null, title), tool), h("div.pane-body", { tabindex: 0, role: "group", "aria-label": title }, content));
}

function imagePane(image, places, page) {
  const frame = picture(image, places.flatMap((place, i) => place.boxes.map((box) => [box, i, place.beside])), `Page ${page} as printed`);
  const click = (event) => (event.target.ariaPressed = frame.classList.toggle("zoomed"));
  return pane("The page", frame, h("button.chip", { type: "button", "aria-pressed": "false", click }, "Zoom"));
}

// A long line without wide gaps is a paragraph, and not a row of a table whose columns must stay in line.
const isParagraph = ({ text }) => text.length > 200 && !text.trim().includes("   ");

// Lines are {number, text, marks, place}, and a mark is [start, end, place] in code points within its line.
function textLines(lines, wrapped = lines.some(isParagraph)) {
  const draw = (line, i) => [
    i > 0 && line.number > lines[i - 1].number + 1 && h("div.line", null, "…"),
    h(`div.line.${line.place == null ? "" : "marked"}`, { "data-line": line.number, "data-place": line.place }, h("span", { dir: "auto" }, marked(line.text, line.marks))),
  ];
  const block = h(`div.lines.${wrapped ? "wrapped" : ""}`, null, lines.map(draw));
  // The style sheet shrinks the type a little to fit this many characters.
  if (!wrapped) block.style.setProperty("--columns", lines.reduce((most, line) => Math.max(most, line.text.length), 0));
  return block;
}

function marked(text, marks) {
  const [characters, pieces] = [[...text], []];
  let at = 0;
  for (const [start, end, place] of marks.sort((a, b) => a[0] - b[0])) {
    if (start < at) continue;
    pieces.push(characters.slice(at, start).join(""), h("mark", { "data-place": place }, characters.slice(start, end).join("")));
    at = end;
  }
  return [...pieces, characters.slice(at).join("")];
}

// Choosing an item of the list brings its place into view in both panes.
function linkedPanes(list, ...panes) {
  const holder = h("div", { click: choose }, list, h("div.panes", null, panes));
  function choose(event) {
    const place = event.target.closest("[data-place]")?.dataset.place;
    if (place == null) return;
    for (const element of holder.querySelectorAll("[data-place]")) element.classList.toggle("chosen", element.dataset.place === place);
    if (list.contains(event.target)) holder.lastChild.scrollIntoView({ block: "nearest" });
    for (const body of holder.querySelectorAll(".pane-body")) reveal(body, body.querySelector(".chosen"), true);
  }
  // Once the panes are in the page, they start at the first place.
  requestAnimationFrame(() => holder.querySelectorAll(".pane-body").forEach((body) => reveal(body, body.querySelector('[data-place="0"]'))));
  return holder;
}

function reveal(body, element, sideways) {
  if (!element) return;
  const [outer, inner] = [body.getBoundingClientRect(), element.getBoundingClientRect()];
  const height = Math.min(outer.height, Math.max(innerHeight - outer.top, 200));
  if (inner.top < outer.top || inner.bottom > outer.top + height) body.scrollTop += inner.top - outer.top - height / 3;
  if (sideways && inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right)) body.scrollLeft += inner.left - outer.left - outer.width / 3;
}

// Either address may be missing. The keys p and n follow these links.
function stepper(previous, next) {
  const step = (href, key, text) => href && h("a.button", { href, "aria-keyshortcuts": key, title: `Key: ${key}` }, text);
  return h("div.stepper", null, step(previous, "p", "← Previous flagged"), step(next, "n", "Next flagged →"));
}
