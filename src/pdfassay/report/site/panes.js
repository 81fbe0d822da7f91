// A page's image beside text, with a list of places that points into both.

import { chosen, remember } from "./address.js";
import { h, keyButton } from "./dom.js";
import { picture, turnPicture } from "./picture.js";

const ZOOMS = [1, 2, 3];

export function pane(title, content, ...tools) {
  return h(
    "section.pane",
    null,
    h("div.pane-head", null, h("h2", null, title), tools),
    h("div.pane-body", { tabindex: 0, role: "group", "aria-label": title }, content),
  );
}

// `upright` is how far the page is turned until the reader turns it.
export function imagePane(image, places, page, upright = 0) {
  const marks = places.flatMap(({ boxes, beside }, place) =>
    boxes.map((box) => ({ box, place, kind: beside ? "beside" : "" })),
  );
  const frame = picture(image, { marks, description: `Page ${page} as printed` });
  const zoom = () => ZOOMS.find((one) => one === Number(chosen().zoom)) ?? 1;
  const turns = () => [0, 1, 2, 3].find((one) => String(one) === chosen().turns) ?? upright;
  function update(change) {
    if (change) remember(change);
    frame.style.width = `${100 * zoom()}%`;
    frame.classList.toggle("bare", chosen().boxes === "off");
    turnPicture(frame, image.area, turns());
    [tools[0].ariaPressed, tools[1].ariaPressed] = [chosen().boxes !== "off", zoom() > 1];
    if (change) reveal(frame.parentElement);
  }
  const tools = [
    keyButton("b", "Boxes", () => update({ boxes: chosen().boxes === "off" ? null : "off" })),
    keyButton("z", "Zoom", () => update({ zoom: ZOOMS.find((one) => one > zoom()) })),
    keyButton("r", "Turn", () => update({ turns: (turns() + 1) % 4 })),
  ];
  update();
  return pane("The page", frame, tools);
}

// Choosing a place, in the list or in a pane, brings it into view in both panes. `onChoice` is told its index.
export function linkedPanes({ list, places, panes, onChoice }) {
  const current = () => (places[chosen().place] ? Number(chosen().place) : null);
  function show() {
    for (const element of holder.querySelectorAll(".chosen")) element.classList.remove("chosen");
    for (const element of holder.querySelectorAll(`[data-place~="${current()}"]`)) element.classList.add("chosen");
    onChoice?.(current());
  }
  function choose(place) {
    remember({ place });
    show();
    for (const body of holder.querySelectorAll(".pane-body, .findings .scroll")) reveal(body);
  }
  function click(event) {
    const here = event.target.closest("[data-place]")?.dataset.place.split(" ").map(Number);
    // Another click goes on to the next of the places that share a spot.
    if (here) choose(here[(here.indexOf(current()) + 1) % here.length]);
    if (here && list.contains(event.target)) holder.lastChild.scrollIntoView({ block: "nearest" });
  }
  const step = (by) => choose(((current() ?? (by > 0 ? -1 : 0)) + by + places.length) % places.length);
  const steps =
    places.length > 1 &&
    h(
      "div.stepper",
      null,
      keyButton("k", "Previous place", () => step(-1)),
      keyButton("j", "Next place", () => step(1)),
    );
  const holder = h("div.linked", { click }, h("div.title", null, list, steps), h("div.panes", null, panes));
  show();
  requestAnimationFrame(() => {
    for (const body of holder.querySelectorAll(".pane-body")) reveal(body);
  });
  return holder;
}

// Scrolls a pane to the chosen place or, before there is a choice, to the first.
function reveal(body) {
  const element = body.querySelector(".chosen") ?? (chosen().place ? null : body.querySelector('[data-place~="0"]'));
  if (!element) return;
  const [outer, inner] = [body.getBoundingClientRect(), element.getBoundingClientRect()];
  const height = Math.min(outer.height, Math.max(innerHeight - outer.top, 200));
  if (inner.top < outer.top || inner.bottom > outer.top + height) body.scrollTop += inner.top - outer.top - height / 3;
  const isAside = inner.left < outer.left || inner.right > outer.right;
  if (isAside && inner.width < outer.width)
    body.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
}

// Either address may be missing.
export function stepper(previous, next) {
  const step = (href, key, text) =>
    href && h("a.button", { href, "aria-keyshortcuts": key }, text, h("kbd", null, key));
  return h("div.stepper", null, step(previous, "p", "Previous"), step(next, "n", "Next"));
}
