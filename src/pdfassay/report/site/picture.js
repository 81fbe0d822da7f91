// A page's print, or a part of it, with boxes. Everything is in points from the top left of the page.

import { embedded, live, settings } from "./data.js";
import { code, notice, svg } from "./dom.js";
import { missingNotice } from "./links.js";

// Around a box, so that the outline of a chosen one does not touch the print.
const CLEARANCE = 1.5;

// A mark is {box, place, kind}. `area` is what to show of the image, and `turns` are quarter turns clockwise.
export function picture(image, { marks, description, area = image.area, turns = 0 }) {
  const rectangle = ([left, top, right, bottom], grown = 0) => ({
    x: left - grown,
    y: top - grown,
    width: right - left + 2 * grown,
    height: bottom - top + 2 * grown,
  });
  const load = () => frame.classList.add("loaded");
  const error = () => frame.replaceWith(live ? notice("The page could not be drawn.") : missingNotice());
  const print = svg("image", {
    href: embedded(image.file) ?? image.file,
    ...rectangle(image.area),
    preserveAspectRatio: "none",
    load,
    error,
  });
  const boxes = marks.map(({ box, place, kind }) =>
    svg(`rect.${kind ?? ""}`, { ...rectangle(box, CLEARANCE), "data-place": place }),
  );
  const frame = svg("svg.picture", { role: "img", "aria-label": description }, svg("g", null, print, boxes));
  turnPicture(frame, overlap(area, image.area), turns);
  return frame;
}

export function turnPicture(frame, area, turns) {
  let [left, top, right, bottom] = area;
  for (let turn = 0; turn < turns; turn++) [left, top, right, bottom] = [-bottom, left, -top, right];
  frame.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  frame.firstChild.setAttribute("transform", `rotate(${90 * turns})`);
}

const overlap = (one, other) => one.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, other[i]));

// Where on the page a pointer event happened.
export function pointOn(frame, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(frame.firstChild.getScreenCTM().inverse());
}

export const serveHint = () => ["To see any page, run ", code("pdfassay serve"), " on the results folder."];

export function whyNoImage(image) {
  if (image?.error) return `The image could not be drawn. ${image.error}`;
  if (settings.quality === "fast") return ["No images are drawn with quality=fast. ", serveHint()];
  return [`The image is beyond the budget (report_images=${settings.report_images}). `, serveHint()];
}
