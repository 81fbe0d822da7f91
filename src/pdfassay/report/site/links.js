// Links and notices that many views share.

import { link, written } from "./address.js";
import { live, overview, reportsByName, settings } from "./data.js";
import { aside, code, h, heading, joined, named, notice } from "./dom.js";
import { number } from "./format.js";

// Plain text where the corpus has no such report.
export const reportLink = (name) =>
  reportsByName.has(name) ? link("report", { document: name }, named(name)) : named(name);

// Plain text where the corpus has no such page.
export function pageLink(name, page, ...children) {
  return reportsByName.get(name)?.strip[page - 1] ? link("page", { document: name, page }, children) : children;
}

const escapedPath = (path) => path.split("/").map(encodeURIComponent).join("/");

// Links out of the report's folder. A copy inside Snakemake's report has nothing around it.
export function fileLinks(report, details, page) {
  if (location.protocol === "data:") return [];
  const query = written({ document: report.document });
  const source = live ? `pdf?${query}` : `./${escapedPath(`${overview.data_folder}/${details.file}`)}`;
  const text = live ? `text?${query}` : `../text/${escapedPath(report.document)}.txt`;
  const open = (href, label) => h("a", { href, target: "_blank", rel: "noopener" }, label);
  return [
    details.kind === "pdf" && report.status === "ok" && open(page ? `${source}#page=${page}` : source, "Open the PDF"),
    report.strip !== "" && open(text, "Open the served text"),
  ];
}

export function unknownView() {
  return [
    heading("Not in this report"),
    aside("The address names something that this run does not have. ", link("reports", {}, "See all reports"), "."),
  ];
}

export function missingNotice() {
  if (live) return notice("The results have changed since this page was opened. Reload it.");
  return notice(
    "The rest is not in this copy. Open ",
    code("report/index.html"),
    " in the results folder or, if a run has ended since you opened it, reload it.",
  );
}

export function budgetNote() {
  if (live) return null;
  const { cases: wanted, views, drawn, failed } = overview.budget;
  const [left, held] = [views - drawn - failed, overview.cases.length];
  const amounts = [
    `${number(drawn)} drawn`,
    failed && `${number(failed)} could not be drawn`,
    left && `${number(left)} left out (report_images=${settings.report_images})`,
  ];
  const images =
    settings.quality === "fast"
      ? "No images are drawn with quality=fast."
      : `Images: ${amounts.filter(Boolean).join(", ")}.`;
  const texts =
    wanted > held &&
    `Text and images of ${number(wanted - held)} of the ${number(wanted)} flagged and audited pages are left out (report_pages=${settings.report_pages}).`;
  return (
    (views > 0 || texts) &&
    aside(
      joined(
        [views > 0 && images, texts, ["To see, settle or correct any page, run ", code("pdfassay serve"), "."]],
        " ",
      ),
    )
  );
}
