// Choosing a view by the address, so that links, bookmarks and the Back button work.

// Each view with the tab that it lies under.
const VIEWS = new Map([
  ["reports", [overviewView, "reports"]],
  ["report", [reportView, "reports"]],
  ["reviews", [reviewsView, "reports"]],
  ["pages", [pagesView, "pages"]],
  ["page", [pageView, "pages"]],
  ["anchors", [anchorsView, "anchors"]],
  ["audit", [auditView, "audit"]],
  ["conversion", [conversionView, "audit"]],
]);

const TABS = [
  ["reports", "Reports"],
  ["pages", "Flagged pages"],
  Object.keys(counts.anchors).length > 0 && ["anchors", "Anchors"],
  Object.keys(counts.audited).length > 0 && ["audit", "Conversions"],
].filter(Boolean);

function unknownView() {
  return [heading("Not in this report"), aside("The address names something that this run does not have. ", link("reports", {}, "See all reports"), ".")];
}

function missingNotice() {
  return notice("The rest is not in this copy. Open ", code("report/index.html"), " in the results folder or, if a run has ended since you opened it, reload it.");
}

let shownAddress = null;

async function showView() {
  const [hash, isFirst] = [location.hash, shownAddress == null];
  const parameters = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const [view, tab] = VIEWS.get(parameters.view ?? "reports") ?? [unknownView];
  const content = (await Promise.resolve(view(parameters)).catch(unlessMissing)) ?? [heading("Not in this copy"), missingNotice()];
  // Another view was asked for while this one's data was loading.
  if (hash !== location.hash) return;
  const tabs = TABS.map(([name, label]) => h("a", { href: address(name), "aria-current": name === tab && "page" }, label));
  replace(document.querySelector("nav"), tabs);
  const main = replace(document.querySelector("main"), content);
  main.dataset.address = shownAddress = hash;
  document.title = `${main.querySelector("h1").textContent} · pdfassay`;
  scrollTo(0, 0);
  // A link to a filtered list leads to the list, wherever on the page that is.
  const filter = parameters.show && main.querySelector('.chip[aria-pressed="true"]');
  if (filter) filter.focus();
  else if (!isFirst) main.querySelector("h1").focus({ preventScroll: true });
}

function followShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  if (event.key === "/" && document.querySelector("input")) {
    event.preventDefault();
    document.querySelector("input").focus();
  }
  if (event.key === "n" || event.key === "p") document.querySelector(`a[aria-keyshortcuts="${event.key}"]`)?.click();
}

addEventListener("hashchange", showView);
addEventListener("keydown", followShortcut);
showView();
