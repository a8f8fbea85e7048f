// The parts of the judging screen.

import { h } from "./dom.js";

export const KEYS = Array.from("123456789abcdefghijklmnopqrstvwxyz"); // u is for "unspecified"
const NEIGHBOURS = 4;
const VARIANTS = 12;

export function context({ left, match, right, before, after, verb }, sentences) {
  const reach = (bounds) => bounds[Math.min(sentences, bounds.length - 1)];
  const [earlier, later] = [Array.from(left), Array.from(right)]; // the bounds count code points
  const fromEnd = (count) => Math.max(earlier.length - count, 0);
  return [
    h("p.text.context", null,
      h("span.muted", null, earlier.slice(fromEnd(reach(before)), fromEnd(before[0])).join("")),
      earlier.slice(fromEnd(before[0])).join(""),
      h("mark.ambiguous", null, match),
      later.slice(0, after[0]).join(""),
      h("span.muted", null, later.slice(after[0], reach(after)).join(""))),
    verb && h("p", null, "The verb is ", h("b", null, verb), "."),
  ];
}

export const keyHelp = (allowsSeveral) =>
  h("p.legend", null,
    [["1…", "choose"], allowsSeveral && ["Shift+1…", "one of several"], ["u", "unspecified"], ["⌫", "take back"], ["← →", "move"], ["+ −", "context"]]
      .filter(Boolean)
      .map(([key, action]) => h("span", null, h("kbd", null, key), ` ${action}`)));

export function itemList(items, current, options, open) {
  const first = Math.max(0, Math.min(current - NEIGHBOURS, items.length - 2 * NEIGHBOURS - 1));
  const row = ({ left, match, right, labels }, index) => {
    const given = labels && (labels.map((label) => options.get(label).name).join(", ") || "unspecified");
    return h("tr", { "aria-current": first + index === current && "true", onclick: () => open(first + index) },
      h("td.left", null, h("div", null, h("span", null, left.slice(-80)))),
      h("td.right", null, h("b", null, match), right.slice(0, 80)),
      h("td.source.given", { title: given }, given));
  };
  return h("table.concordance.items", null, h("tbody", null, items.slice(first, first + 2 * NEIGHBOURS + 1).map(row)));
}

export function optionList(item, options, allowsSeveral, { pick, unspecified }) {
  const choice = (key, isIn, onclick, ...content) => {
    const voters = Object.entries(item.judgements).filter(([, labels]) => isIn(labels));
    const attributes = { "aria-pressed": String(item.labels !== null && isIn(item.labels)), "data-control": key, onclick };
    return h("button.option", attributes,
      h("kbd", null, key ?? "·"),
      h("span.about", null, content),
      h("span.chips", null, voters.map(([name]) => h("span", null, name))));
  };
  const option = (label, place) => {
    const { name, definition, variants, broader } = options.get(label);
    const shown = [...variants.slice(0, VARIANTS), ...(variants.length > VARIANTS ? ["…"] : [])];
    return choice(KEYS[place], (labels) => labels.includes(label), (event) => pick(label, event.shiftKey),
      h("span", null, h("b", null, name), " ", name !== label && h("span.muted", null, label)),
      h("span", null, definition),
      variants.length > 0 && h("span.muted", { title: variants.join("; ") }, `Variants: ${shown.join("; ")}`),
      broader.length > 0 && h("span.muted", null, `Broader: ${broader.join("; ")}`));
  };
  return h(allowsSeveral ? "div.options" : "div.options.compact", null,
    item.options.map(option),
    choice("u", (labels) => !labels.length, unspecified, h("b", null, "Unspecified"), h("span", null, "None of these fits.")));
}
