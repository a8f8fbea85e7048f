// Small charts of [value, count] pairs. `target` gives the address that a bar leads to.

import { h, number } from "./dom.js";

const MOST_COLUMNS = 60;

export function bars(pairs, target) {
  const most = Math.max(...pairs.map(([, count]) => count));
  const bar = ([value, count, key]) =>
    h("a", { href: target(value, key), title: value },
      h("span.bar", { style: { width: `${(100 * count) / most}%` } }),
      h("span.label", null, value),
      h("span.count", null, number(count)));
  return h("div.bars", null, pairs.map(bar));
}

export function years(pairs, target) {
  const dated = pairs.filter(([year]) => year !== null);
  if (!dated.length) return null;
  const first = Math.min(...dated.map(([year]) => year));
  const last = Math.max(...dated.map(([year]) => year));
  const step = Math.ceil((last - first + 1) / MOST_COLUMNS);
  const counts = Array(Math.floor((last - first) / step) + 1).fill(0);
  for (const [year, count] of dated) counts[Math.floor((year - first) / step)] += count;
  const most = Math.max(...counts);
  const column = (count, at) => {
    const from = first + at * step;
    const span = step > 1 ? `${from}-${from + step - 1}` : from;
    const label = `${span}: ${number(count)}`;
    const bar = h("span", { style: { height: `${Math.max((100 * count) / most, 2)}%` } });
    return count ? h("a", { href: target(span), title: label, "aria-label": label }, bar) : h("i");
  };
  return h("div", null,
    h("div.columns", null, counts.map(column)),
    h("div.axis", null, h("span", null, first), h("span", null, `peak ${number(most)}`), h("span", null, last)));
}
