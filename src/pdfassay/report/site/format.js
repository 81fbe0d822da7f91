// Numbers and codes as a reader sees them.

export const UNMEASURED = "–";
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
export const number = (value) => (value == null ? UNMEASURED : WHOLE.format(value));
// Rounded down, so that a confidence just under a limit never reads as reaching it.
export const score = (value) => (value == null ? UNMEASURED : String(Math.floor(value)));
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const spelled = (code) => code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
export const wholeNumber = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : 0);

// Only all is 100% and only none is 0%, since the difference is what an audit looks for.
export function percent(share) {
  if (share == null) return UNMEASURED;
  if (share === 0 || share === 1) return `${100 * share}%`;
  return share < 0.0005 ? "<0.1%" : `${Math.min(100 * share, 99.9).toFixed(1)}%`;
}

export function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
