// Choosing a view by the address, so that links, bookmarks and the Back button work.

import { address, chosen } from "./address.js";
import { anchorsView } from "./anchors.js";
import { auditView, conversionView } from "./audit.js";
import { counts, live, Refusal, unlessMissing } from "./data.js";
import { h, heading, notice, replace } from "./dom.js";
import { startEditing } from "./editor.js";
import { missingNotice, unknownView } from "./links.js";
import { isOutdated, watchResults } from "./live.js";
import { overviewView } from "./overview.js";
import { pageView } from "./page.js";
import { pagesView } from "./pages.js";
import { queueView } from "./queue.js";
import { reportView } from "./report.js";
import { unappliedView } from "./unapplied.js";

// Each view with the tab that it lies under.
const VIEWS = new Map([
  ["reports", [overviewView, "reports"]],
  ["report", [reportView, "reports"]],
  ["reviews", [unappliedView, "reports"]],
  ["pages", [pagesView, "pages"]],
  ["page", [pageView, "pages"]],
  ["queue", [live ? queueView : unknownView, "queue"]],
  ["anchors", [anchorsView, "anchors"]],
  ["audit", [auditView, "audit"]],
  ["conversion", [conversionView, "audit"]],
]);
// These ask the server for what they show, so new results need not interrupt them.
const SELF_SUFFICIENT = ["page", "queue", "conversion"];
const isSelfSufficient = () => SELF_SUFFICIENT.includes(chosen().view);

const TABS = [
  ["reports", "Reports"],
  ["pages", "Pages"],
  live && ["queue", "Queue"],
  Object.keys(counts.anchors).length > 0 && ["anchors", "Anchors"],
  Object.keys(counts.audited).length > 0 && ["audit", "Conversions"],
].filter(Boolean);

const main = document.querySelector("main");
let latest = 0;

function failureView(error) {
  if (error instanceof Refusal) return [heading("This cannot be shown"), notice(error.message)];
  return unlessMissing(error) ?? [heading("Not in this copy"), missingNotice()];
}

// Draws the view that the address names. False if another was asked for while its data was loading.
async function drawView() {
  const [own, parameters] = [++latest, chosen()];
  delete main.dataset.address;
  const [view, tab] = VIEWS.get(parameters.view ?? "reports") ?? [unknownView];
  const content = await Promise.resolve(view(parameters)).catch(failureView);
  if (own !== latest) return false;
  replace(
    document.querySelector("nav"),
    TABS.map(([name, label]) => h("a", { href: address(name), "aria-current": name === tab && "page" }, label)),
  );
  replace(main, content).dataset.address = location.hash;
  document.title = `${main.querySelector("h1").textContent} · pdfassay`;
  dispatchEvent(new Event("drawn"));
  return true;
}

async function openView(event) {
  if (isOutdated() && !isSelfSufficient()) return location.reload();
  const left = history.state?.scrollY;
  if (!(await drawView())) return;
  scrollTo(0, left ?? 0);
  // A link to a filtered list leads to the list, wherever on the page that is.
  const filter = left == null && chosen().show && main.querySelector('.browser .chip[aria-pressed="true"]');
  if (filter) filter.focus();
  else if (event) main.querySelector("h1").focus({ preventScroll: true });
}

async function redrawView() {
  const panes = () => [...main.querySelectorAll(".pane-body")];
  const offsets = panes().map((body) => [body.scrollLeft, body.scrollTop]);
  if (!(await drawView())) return;
  for (const [i, body] of panes().entries()) body.scrollTo(...(offsets[i] ?? [0, 0]));
}

const isTyping = () => document.activeElement.matches("input, textarea");

function followShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || isTyping()) return;
  // What is on show is about to be replaced, and the key was meant for what replaces it.
  if (main.dataset.address == null) return;
  // The digit goes on into the field, in place of the first number there. A unit beside it stays.
  if (/^\d$/.test(event.key)) return startEditing(/\S*\d\S*/);
  const control = [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (one) => one.getAttribute("aria-keyshortcuts") === event.key,
  );
  // A key that is held down may move, but never decide.
  if (!control || (event.repeat && !"jknp".includes(event.key))) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
}

history.scrollRestoration = "manual";
addEventListener("scrollend", () => main.dataset.address === location.hash && history.replaceState({ scrollY }, ""));
addEventListener("hashchange", openView);
addEventListener("redraw", redrawView);
addEventListener("keydown", followShortcut);
openView();
if (live) {
  watchResults(() => {
    // A run can add to the queue, which shows only once the queue is drawn again.
    if (!isTyping() && (!isSelfSufficient() || main.querySelector(".settled"))) location.reload();
  });
}
