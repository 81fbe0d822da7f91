// Building elements. Strings only ever become text nodes or attribute values, so no document can add markup.

// These would show a number backwards, or steer the terminal of someone who prints a saved list.
export const harmless = (text) => text.replace(/[^\P{Cc}\t\n\r]|[\u202d\u202e]/gu, "\ufffd");

export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

export function svg(spec, attributes, ...children) {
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
export function replace(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity))
    if (child != null && child !== false && child !== "")
      element.append(typeof child === "string" ? harmless(child) : child);
  return element;
}

export const joined = (items, separator) => items.filter(Boolean).map((item, i) => [i > 0 && separator, item]);
// A name from the corpus, whose direction of writing must not spill into the text around it.
export const named = (text) => h("bdi", null, text);

export const heading = (...children) => h("h1", { tabindex: -1 }, children);
export const section = (title, ...children) => h("section", null, h("h2", null, title), children);
export const notice = (...children) => h("p.notice", null, children);
export const aside = (...children) => h("p.aside", null, children);
export const code = (text) => h("code", null, text);
export const crumbs = (...links) => h("p.crumbs", null, joined(links, " / "));

export function facts(pairs) {
  return h(
    "dl.facts",
    null,
    pairs.filter(Boolean).map(([term, value]) => h("div", null, h("dt", null, term), h("dd", null, value))),
  );
}

// The key presses the button, unless the reader is typing.
export const keyButton = (key, label, click) =>
  h("button", { type: "button", "aria-keyshortcuts": key, click }, label, h("kbd", null, key));

export function announce(message) {
  document.getElementById("announcer").textContent = message;
}

// A line of text with a button that copies it. Where the browser refuses, the text is left selected.
export function copyable(label, text) {
  const field = h("code", { dir: "auto" }, text);
  async function copy() {
    getSelection().selectAllChildren(field);
    const done = await (navigator.clipboard?.writeText(field.textContent).then(
      () => true,
      () => false,
    ) ?? false);
    button.textContent = done || document.execCommand("copy") ? "Copied" : "Selected";
    announce(button.textContent);
  }
  const button = h("button", { type: "button", click: copy, "aria-label": `Copy ${label}` }, "Copy");
  return h("div.copyable", null, field, button);
}
