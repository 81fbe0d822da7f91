// The address holds all that the reader has chosen, so that reload, Back and links find a view as it was left.

import { h } from "./dom.js";

export const written = (parameters) =>
  String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== "")));
export const address = (view, parameters = {}) => `#${written({ view, ...parameters })}`;
export const parsed = (query) => Object.fromEntries(new URLSearchParams(query));
export const chosen = () => parsed(location.hash.slice(1));
export const link = (view, parameters, ...children) => h("a", { href: address(view, parameters) }, children);

// Changes the address without a step in the history, and without drawing the view again.
export function remember(change) {
  history.replaceState(history.state, "", `#${written({ ...chosen(), ...change })}`);
  document.querySelector("main").dataset.address = location.hash;
}

// Draws the view again where it stands.
export function redraw(change = {}) {
  remember(change);
  dispatchEvent(new Event("redraw"));
}
