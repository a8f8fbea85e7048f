// Tagging's lists: the samples, the terms to draw from, and the agreement.

import { get, request } from "./api.js";
import { address, card, field, fill, form, go, h, later, link, problem, select, table } from "./dom.js";

// Kept out of the address, so that whoever opens a shared link judges under their own name.
export const annotator = () => localStorage.getItem("annotator");

export function nameForm() {
  const save = ({ name }) => {
    localStorage.setItem("annotator", name.trim().toLowerCase());
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  const box = { name: "name", value: annotator(), required: true, maxlength: 100, "data-focus": !annotator() };
  return form(save, h("div.row.filters", null, field("Your name", h("input", box)), h("button", null, "Use this name")));
}

function tabs(current) {
  const tab = (page, label) => h("a", { href: address(page), "aria-current": page === current && "true" }, label);
  return h("div.tabs.spaced", null, tab("tagging", "Samples"), tab("draw", "Draw a sample"), tab("agreement", "Agreement"));
}

function samples(columns, row) {
  return later(async () => {
    const all = await get("tagging/samples");
    if (all.length) return table(columns, all.map(row));
    return h("p.muted", null, "There are no samples yet. ", link("draw", {}, "Draw one."));
  });
}

export function taggingPage() {
  const row = ({ task, sample, items, judged }) => {
    const done = new Map(Object.entries(judged)).get(annotator()) ?? 0;
    const progress = h("progress", { max: items, value: done, "aria-label": "Progress" });
    return [link("judge", { task, sample }, sample), task, [progress, ` ${done} of ${items}`]];
  };
  return [tabs("tagging"), card(null, nameForm(), samples(["Sample", "Task", "Judged by you"], row))];
}

export function agreementPage() {
  const row = (each) => [
    each.sample,
    Object.entries(each.judged).map(([name, count]) => `${name} ${count}`).join(", "),
    each.items, each.shared, each.all_agree, each.pairs_agree, each.kappa, each.unsettled,
    link("arbitrate", { task: each.task, sample: each.sample }, "Arbitrate"),
  ];
  const columns = ["Sample", "Judged", "Items", "By two or more", "All agree, %", "Pairs agree, %", "Kappa", "Unsettled", ""];
  return [tabs("agreement"), card(null, samples(columns, row))];
}

export function drawPage(given) {
  const text = (name, size) => h("input", { name, size, placeholder: "any", value: given[name] });
  const filters = form((fields) => go("draw", fields),
    h("div.row.filters", null,
      field("Order", select("by", [["frequency", "frequency"], ["relevance", "domain relevance"]], given.by)),
      field("At least", h("input", { name: "min_mentions", type: "number", min: 1, value: given.min_mentions ?? 1 })),
      field("Language", text("lang", 3)),
      field("Corpus", text("corpus", 9)),
      field("Subdomain", text("subdomain", 14)),
      h("button", null, "List terms")));
  const outcome = h("div");
  const size = h("input", { type: "number", min: 1, value: 100, required: true });
  const other = h("input", { size: 14, placeholder: "not listed" });
  const list = later(async () => {
    const row = ({ term, lang, senses, mentions, relevance }) => [
      h("label", null, h("input", { type: "checkbox", value: term, lang }), term), lang, senses, mentions, relevance,
    ];
    return table(["Term", "Language", "Senses", "Mentions", "Relevance"], (await get("tagging/terms", given)).map(row));
  });
  const draw = async (task) => {
    const scope = { task, size: Number(size.value), corpus: given.corpus, subdomain: given.subdomain, lang: given.lang };
    const ticked = Map.groupBy(list.querySelectorAll(":checked"), (box) => box.lang);
    const draws = [...ticked].map(([lang, boxes]) => ({ ...scope, lang, terms: boxes.map((box) => box.value) }));
    if (other.value || !draws.length) draws.push({ ...scope, terms: other.value ? [other.value] : [] });
    fill(outcome, h("p.waiting", null, "Drawing…"));
    try {
      for (const each of task === "sense" ? draws : [scope]) await request("POST", "api/tagging/samples", each);
      go("tagging");
    } catch (error) {
      fill(outcome, problem(error));
    }
  };
  const actions = form(() => draw("sense"),
    h("div.row.filters", null,
      field("Occurrences of each", size),
      field("Another term", other),
      h("button.primary", null, "Draw the ticked terms"),
      h("button", { type: "button", onclick: () => draw("compound") }, "Draw compounds")));
  return [tabs("draw"), card(null, filters, actions, outcome, list)];
}
