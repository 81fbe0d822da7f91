// Building elements. Strings only ever become text nodes or attribute values, so no document can add markup.

function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

function svg(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

function fill(element, classes, attributes, children) {
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return replace(element, children);
}

// Children may be nested lists, and null or false for nothing.
function replace(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

const UNMEASURED = "–";
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const number = (value) => (value == null ? UNMEASURED : WHOLE.format(value));
// Rounded down, so that a confidence just under a limit never reads as reaching it.
const score = (value) => (value == null ? UNMEASURED : String(Math.floor(value)));
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const spelled = (code) => code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
const joined = (items, separator) => items.filter(Boolean).map((item, i) => [i > 0 && separator, item]);
// A name from the corpus, whose direction of writing must not spill into the text around it.
const named = (text) => h("bdi", null, text);

// Only all is 100% and only none is 0%, since the difference is what an audit looks for.
function percent(share) {
  if (share == null) return UNMEASURED;
  if (share === 0 || share === 1) return `${100 * share}%`;
  return share < 0.0005 ? "<0.1%" : `${Math.min(100 * share, 99.9).toFixed(1)}%`;
}

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function address(view, parameters = {}) {
  return "#" + new URLSearchParams(Object.entries({ view, ...parameters }).filter(([, value]) => value != null));
}

const link = (view, parameters, ...children) => h("a", { href: address(view, parameters) }, children);
const heading = (...children) => h("h1", { tabindex: -1 }, children);
const section = (title, ...children) => h("section", null, h("h2", null, title), children);
const notice = (...children) => h("p.notice", null, children);
const aside = (...children) => h("p.aside", null, children);
const code = (text) => h("code", null, text);
const crumbs = (...links) => h("p.crumbs", null, joined(links, " / "));

function facts(pairs) {
  return h("dl.facts", null, pairs.filter(Boolean).map(([term, value]) => h("div", null, h("dt", null, term), h("dd", null, value))));
}

function announce(message) {
  document.getElementById("announcer").textContent = message;
}

// A line of text with a button that copies it. Where the browser refuses, the text is left selected.
function copyable(label, text) {
  const field = h("code", { dir: "auto" }, text);
  async function copy() {
    getSelection().selectAllChildren(field);
    const done = await (navigator.clipboard?.writeText(field.textContent).then(() => true, () => false) ?? false);
    button.textContent = done || document.execCommand("copy") ? "Copied" : "Selected";
    announce(button.textContent);
  }
  const button = h("button", { type: "button", click: copy, "aria-label": `Copy ${label}` }, "Copy");
  return h("div.copyable", null, field, button);
}

// Text that a spreadsheet would run gets the same apostrophe as in the published tables. Our readers take it off.
function csvLine(cells) {
  const cell = (value) => {
    const text = typeof value === "string" ? value.replace(/^(?=\s*[=+\-@])/, "'") : String(value ?? "");
    return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return cells.map(cell).join(",");
}
