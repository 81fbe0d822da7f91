// Strips of pages, and the two charts of a report.

import { address } from "./address.js";
import { settings } from "./data.js";
import { aside, h, svg } from "./dom.js";
import { count, number, score, tally } from "./format.js";
import { pageLink } from "./links.js";
import { badge, PAGE_STATES } from "./states.js";
import { stateOf } from "./trouble.js";

// In the small strip, height says what colour says.
const STRIP_HEIGHTS = { bad: 14, warn: 10, spot: 7, own: 5, good: 3, none: 1 };
// Beyond this many pages, a strip's cells are too small for their numbers.
const NUMBERED_CELLS = 150;

export function smallStrip(strip) {
  if (!strip) return null;
  const paths = new Map(
    Object.keys(STRIP_HEIGHTS)
      .reverse()
      .map((tone) => [tone, ""]),
  );
  const width = Math.min(120, 10 * strip.length);
  const step = width / strip.length;
  for (const run of strip.matchAll(step < 4 ? /(.)\1*/g : /./g)) {
    const { tone } = PAGE_STATES[run[0][0]];
    // One bad page in a thousand must still show.
    const length = Math.max(run[0].length * step - (step < 4 ? 0 : 1), 1);
    paths.set(tone, `${paths.get(tone)}M${run.index * step} 14v-${STRIP_HEIGHTS[tone]}h${length}V14z`);
  }
  const drawn = [...paths].map(([tone, d]) => d !== "" && svg(`path.${tone}`, { d }));
  return svg("svg.small-strip", { width: width + 1, height: 14, "aria-hidden": "true" }, drawn);
}

// Each cell is {page, state, href}. The strip is one stop for the Tab key, and the arrow keys move within it.
export function pageStrip(cells, label, current) {
  const numbered = cells.length <= NUMBERED_CELLS;
  const stop = Math.max(
    0,
    cells.findIndex((cell) => cell.page === current),
  );
  const links = cells.map(({ page, state: shown, href }, i) => {
    const title = `Page ${page}: ${shown.label}`;
    const attributes = {
      href,
      title,
      "aria-label": title,
      tabindex: i === stop ? 0 : -1,
      "aria-current": page === current && "page",
    };
    return h(`a.${shown.tone}`, attributes, numbered && page, shown.tone !== "good" && h("span", null, shown.sign));
  });
  function keydown(event) {
    const at = links.indexOf(event.target);
    const across = links.filter((one) => one.offsetTop === links[0].offsetTop).length;
    const moves = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - across,
      ArrowDown: at + across,
      Home: 0,
      End: links.length - 1,
    };
    const target = links[moves[event.key]];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    [event.target.tabIndex, target.tabIndex] = [-1, 0];
    target.focus();
  }
  const legend = tally(cells.map((cell) => cell.state)).map(([state, pages]) =>
    h("span", null, badge(state), ` ${number(pages)}`),
  );
  return [
    h(`div.strip.${numbered ? "" : "dense"}`, { role: "group", "aria-label": label, keydown }, links),
    h("p.legend", null, legend),
  ];
}

const PLOT = { width: 540, height: 170, left: 40, right: 530, top: 20, bottom: 136 };
const plotX = (share) => PLOT.left + share * (PLOT.right - PLOT.left);
const plotY = (share) => PLOT.bottom - share * (PLOT.bottom - PLOT.top);
const plotText = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

// Ticks are [share of the axis, label].
function plot(description, axis, xTicks, yTicks, ...marks) {
  return svg(
    "svg.plot",
    { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "group", "aria-label": description },
    yTicks.map(([share, text]) => [rule("grid", share), plotText(PLOT.left - 6, plotY(share) + 4, "end", text)]),
    marks,
    xTicks.map(([share, text]) => plotText(plotX(share), PLOT.bottom + 15, "middle", text)),
    plotText(plotX(0.5), PLOT.height - 3, "middle", axis),
  );
}

const rule = (kind, share) =>
  svg(`line.${kind}`, { x1: PLOT.left, x2: PLOT.right, y1: plotY(share), y2: plotY(share) });

function bar(kind, from, span, share, title) {
  const width = plotX(span) - PLOT.left;
  const drawn = Math.min(Math.max(width > 4 ? width - 1.5 : width, 0.8), 28);
  const height = Math.max(PLOT.bottom - plotY(share), 1.5);
  return svg(
    `rect.${kind}`,
    { x: plotX(from) + (width - drawn) / 2, width: drawn, y: PLOT.bottom - height, height },
    svg("title", null, title),
  );
}

// Multiples of 1, 2 or 5 times a power of ten, at most ten of them.
function roundSteps(last) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(last / 10)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => last / size <= 10);
  return Array.from({ length: Math.floor(last / step) }, (_, i) => (i + 1) * step);
}

export function confidenceChart(name, pages) {
  const measured = pages.filter((page) => page.confidence != null);
  if (!measured.length) return aside("No page has a confidence, because none has text that could be scored.");
  const [span, limit] = [1 / pages.length, settings.min_confidence];
  const bars = measured.map((page) =>
    // The strip above is the way for the keyboard.
    svg(
      "a",
      { href: address("page", { document: name, page: page.page }), tabindex: -1 },
      bar(
        stateOf(page) === "Q" ? "bad" : "quiet",
        (page.page - 1) * span,
        span,
        page.confidence / 100,
        `Page ${page.page}: ${score(page.confidence)}`,
      ),
    ),
  );
  const lowest = measured.reduce((low, page) => (page.confidence < low.confidence ? page : low));
  const under = measured.filter((page) => page.confidence < limit).length;
  const unmeasured = pages.length - measured.length;
  const summary =
    `${under ? count(under, "page") : "No page is"} under the dashed limit of ${limit}. The lowest is page ${lowest.page}, at ${score(lowest.confidence)}.` +
    (unmeasured ? ` No bar for ${count(unmeasured, "page")} with nothing to score.` : "");
  const ticks = roundSteps(pages.length).map((page) => [(page - 0.5) * span, page]);
  return [
    plot(
      summary,
      "Page",
      ticks,
      [
        [0, 0],
        [0.5, 50],
        [1, 100],
      ],
      bars,
      rule("limit", limit / 100),
    ),
    aside(summary, " ", pageLink(name, lowest.page, "See it"), "."),
  ];
}

const BIN = 10;

export function lineLengthChart(
  name,
  { bins, median_line: median, line_peak: peak, second_line_peak: second, merged_pages: merged },
) {
  if (!bins.length) return aside("The report has no lines of text.");
  // A few very long lines share the last bar, so that they do not squeeze the rest.
  const last = Math.min(Math.max(100, bins.at(-1).bin_start), Math.max(250, 1.3 * (second ?? peak)));
  const [end, size] = [last - (last % BIN), new Map()];
  for (const { bin_start: start, lines } of bins)
    size.set(Math.min(start, end), (size.get(Math.min(start, end)) ?? 0) + lines);
  const [tallest, width] = [Math.max(...size.values()), end + BIN];
  const range = (start) =>
    start === end && bins.at(-1).bin_start > end ? `${start} or more` : `${start}–${start + BIN - 1}`;
  const mergedPages = address("pages", { document: name, show: "merged" });
  const marks = [...size].map(([start, lines]) => {
    const [kind, label] = start === second ? ["warn", "second peak"] : start === peak ? ["accent", "peak"] : ["quiet"];
    const drawn = bar(
      kind,
      start / width,
      BIN / width,
      lines / tallest,
      `${range(start)} characters: ${count(lines, "line")}`,
    );
    return [
      start === second && merged > 0 ? svg("a", { href: mergedPages, tabindex: -1 }, drawn) : drawn,
      label && plotText(plotX((start + BIN / 2) / width), plotY(lines / tallest) - 6, "middle", label),
    ];
  });
  const summary =
    `The ${second == null ? "" : "first "}peak is at ${range(peak)} characters and the median is ${number(median)}. ` +
    (second == null
      ? "There is no second peak."
      : `A second peak at ${range(second)}, near double the first, can mean merged columns. They were found on ${merged ? count(merged, "page") : "no page"}.`);
  const ticks = [0, ...roundSteps(end)].map((length) => [length / width, length]);
  const top = tallest < 10_000 ? number(tallest) : `${number(tallest / 1000)}k`;
  return [
    plot(
      summary,
      "Characters in a line",
      ticks,
      [
        [0, 0],
        [1, top],
      ],
      marks,
    ),
    aside(summary, merged > 0 && [" ", h("a", { href: mergedPages }, "See the pages with merged columns"), "."]),
  ];
}
