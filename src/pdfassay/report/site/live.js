// Talking to `pdfassay serve`: sending decisions, undoing them, and hearing when the results are up to date.

import { redraw } from "./address.js";
import { overview, request } from "./data.js";
import { announce, h, keyButton, named, notice, replace } from "./dom.js";

const POLL_MILLISECONDS = 1000;

let status = { edition: overview.edition };
let refusal = null;

// Whether the lists and counts in this page are older than the results.
export const isOutdated = () => status.edition !== overview.edition;

// One decision at a time, and none until the view shows what the last one did: a key must never settle what was not seen.
export async function decide(action, decision, after = {}) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = true;
  try {
    status = await request(action, {}, decision);
    refusal = null;
    announce(action === "undo" ? "Undone." : `Saved: ${status.undo}`);
    const drawn = new Promise((resolve) => addEventListener("drawn", resolve, { once: true }));
    redraw(after);
    await drawn;
  } catch (error) {
    refusal = `Not saved. ${error.message}`;
  } finally {
    document.body.ariaBusy = null;
    showStatus();
  }
}

function showStatus() {
  const problem = refusal ?? status.error;
  const state = status.updating ? "Saved. Updating the results…" : "Up to date";
  const [bar, shown] = [document.getElementById("status"), JSON.stringify([problem, state, status.undo])];
  if (bar.dataset.shown === shown) return;
  bar.dataset.shown = shown;
  replace(
    bar,
    !problem && h("span", null, state),
    status.undo && keyButton("u", ["Undo ", named(status.undo)], () => decide("undo", {})),
  );
  replace(document.getElementById("problem"), problem && notice(problem));
}

// `onOutdated` is called while the page is older than the results.
export async function watchResults(onOutdated) {
  const before = status;
  const answer = await request("status").catch((error) => ({ ...status, error: error.message }));
  // A decision that was answered meanwhile has the newer status, and its Undo must stay on offer.
  if (status === before) status = answer;
  showStatus();
  if (isOutdated()) onOutdated();
  setTimeout(watchResults, POLL_MILLISECONDS, onOutdated);
}
