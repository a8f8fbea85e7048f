// Finding a concept by name, and one concept with its names, hierarchy and use.

import { get, post } from "./api.js";
import { bars } from "./charts.js";
import { address, card, conceptLink, counted, form, go, h, later, link } from "./dom.js";
import { concordance, facets } from "./search.js";

const FOUND = 40;
const SHOWN = 12;
const COMPANIONS = "SELECT concept_id, name, together FROM cooccurring_concepts($id) LIMIT 10";

export function conceptPage({ id, name }, signal) {
  if (id) return later(() => described(id, signal));
  const box = { name: "name", type: "search", value: name, "aria-label": "Name", "data-focus": true };
  return [
    form((fields) => go("concept", fields),
      h("div.row", null, h("input.query", { ...box, placeholder: "Part of a name, or an id" }), h("button.primary", null, "Find"))),
    name && later(() => named(name)),
  ];
}

async function named(name) {
  const found = await get("concepts", { name, limit: FOUND });
  const item = (concept) => h("li", null, conceptLink(concept), " ", h("span.muted", null, concept.concept_id));
  return card(null, found.length ? h("ul.plain", null, found.map(item)) : h("p.muted", null, "No name holds that."));
}

async function described(id, signal) {
  const concept = await get("concept", { id });
  document.title = `${concept.name} · medsense`;
  const facts = [concept.concept_id, concept.source, ...concept.semantic_types, ...concept.tree_numbers];
  const names = [...Map.groupBy(concept.terms, ([, lang]) => lang)].map(([lang, terms]) => [
    lang ?? "any language", terms.map(([term]) => h("span", { lang }, term)),
  ]);
  const hierarchy = [["Broader", concept.broader], ["Further up", concept.ancestors], ["Narrower", concept.narrower]]
    .filter(([, concepts]) => concepts.length)
    .map(([label, concepts]) => [label, concepts.map(conceptLink)]);
  return [
    h("h1", null, concept.name),
    h("p.muted", null, facts.filter(Boolean).join(" · ")),
    concept.definition && h("p.text", null, concept.definition),
    h("div.halves", null, card("Names", groups(names)), hierarchy.length > 0 && card("Hierarchy", groups(hierarchy))),
    later(() => use(concept, signal)),
  ];
}

function groups(labelled) {
  const chips = (items) => h("div.chips", null, items);
  const rest = (items) => items.length > 0 && h("details", null, h("summary", null, `${items.length} more`), chips(items));
  return h("dl.groups", null, labelled.map(([label, items]) => [
    h("dt", null, label),
    h("dd", null, chips(items.slice(0, SHOWN)), rest(items.slice(SHOWN))),
  ]));
}

async function use(concept, signal) {
  const q = /[\s()]/.test(concept.concept_id) ? `concept:"${concept.concept_id}"` : `concept:${concept.concept_id}`;
  const found = await get("concordance", { q, limit: 8 });
  const summary = h("p", null,
    link("search", { q }, `${counted(found.hits, "mention")} in ${counted(found.documents, "document")}`),
    concept.narrower.length > 0 && [" · ", link("search", { q, narrower: 1 }, "with narrower concepts")]);
  if (!found.hits) return card("Use", summary);
  return h("div.split", null,
    h("div", null,
      card("Use", summary, concordance(found.rows)),
      card("Documents shared with its closest companions", later(() => companions(concept.concept_id, signal)))),
    facets(found.facets, (changes) => address("search", { q, ...changes })));
}

async function companions(id, signal) {
  const { rows } = await post("sql", { sql: COMPANIONS, parameters: { id } }, signal);
  const pairs = rows.map(([other, name, together]) => [name ?? other, together, other]);
  return bars(pairs, (_, other) => address("concept", { id: other }));
}
