// Search: a concordance or ranked documents, with the query's senses and the matches' facets.

import { get } from "./api.js";
import { bars, years } from "./charts.js";
import { address, card, conceptLink, counted, field, form, go, h, later, link, number, select, table } from "./dom.js";

const PAGE = 20;
const SNIPPET = 140;
const FACET_BARS = 8;
const SYNTAX = [
  ["kidney failure", "these words, or the concept that they name, in any language"],
  ['"quality of life"', "this phrase"],
  ["word:cells   lemma:treat   immuno*", "this form; any form; any word that begins so"],
  ['concept:D003139   concept:"common cold"', "a concept, by id or by name"],
  ["narrower:neoplasms", "a concept, or any below it"],
  ["aspirin AND (stroke OR bleeding) NOT rats", "terms combined, in one document"],
];

export function searchPage(parameters) {
  return [searchForm(parameters), parameters.q ? later(() => results(parameters)) : welcome()];
}

function searchForm(given) {
  const text = (name, placeholder, size) => h("input", { name, placeholder, size, value: given[name] });
  const query = { name: "q", type: "search", value: given.q, "aria-label": "Query", "data-focus": true };
  return form((fields) => go("search", { ...fields, view: given.view, sort: given.sort }),
    h("div.row", null,
      h("input.query", { ...query, placeholder: "A word, a phrase or a concept" }),
      h("button.primary", null, "Search")),
    h("div.row.filters", null,
      field("Language", text("lang", "any", 3)),
      field("Corpus", text("corpus", "any", 9)),
      field("Subdomain", text("subdomain", "any", 14)),
      field("Years", text("year", "1990-1999", 9)),
      field("Negation", select("negated", [["", "any"], ["false", "affirmed"], ["true", "negated"]], given.negated)),
      field("Narrower concepts", h("input", { type: "checkbox", name: "narrower", value: 1, checked: !!given.narrower }))));
}

function welcome() {
  const holdings = later(async () => {
    const { counts, out_of_date } = await get("info");
    const stale = out_of_date.map((reason) => h("p.note", null, `Out of date: ${reason}.`));
    const rows = Object.entries(counts).filter(([, count]) => count);
    return [h("dl.counts", null, rows.map(([view, count]) => [h("dt", null, view), h("dd", null, number(count))])), stale];
  });
  const syntax = table(["Query", "Finds"], SYNTAX.map(([query, meaning]) => [h("code", null, query), meaning]));
  return h("div.split", null, card("How to ask", syntax), card("This database", holdings));
}

async function results(given) {
  const { view, sort, ...asked } = given;
  const isRanked = view === "documents";
  const found = await (isRanked
    ? get("search", { ...asked, limit: PAGE, width: SNIPPET })
    : get("concordance", { ...asked, sort, limit: PAGE }));
  const changed = (changes) => address("search", { ...given, offset: null, ...changes });
  const tab = (label, changes, isCurrent) => h("a", { href: changed(changes), "aria-current": isCurrent && "true" }, label);
  const sorts = ["document", "rank", "left", "right"].map((order) => tab(order, { sort: order }, order === (sort ?? "document")));
  const toolbar = h("div.row.toolbar", null,
    h("div.tabs", null, tab("Concordance", { view: null }, !isRanked), tab("Documents", { view: "documents" }, isRanked)),
    h("span.total", { role: "status" }, `${counted(found.hits, "hit")} in ${counted(found.documents, "document")}`),
    !isRanked && h("div.sorts", null, "Sort by", sorts));
  return [
    found.notes.map((note) => h("p.note", null, note)),
    found.readings.map((reading) => senses(reading, changed)),
    h("div.split", null,
      card(null, toolbar, (isRanked ? documents : concordance)(found.rows),
        pager(Number(given.offset ?? 0), isRanked ? found.documents : found.hits, changed)),
      found.documents > 0 && facets(found.facets, changed)),
  ];
}

function senses({ text, senses: all }, changed) {
  if (all.length === 1) return h("p.reading", null, h("b", null, text), " is ", conceptLink(all[0]));
  const choice = (sense) =>
    h("a.sense", { href: changed({ q: sense.query }), title: sense.definition },
      h("b", null, sense.name ?? sense.concept_id),
      h("span.count", null, counted(sense.mentions, "mention")),
      h("span.definition", null, sense.definition));
  return [
    h("p.reading", null, h("b", null, text), ` has ${all.length} senses. Choose one to search for it alone:`),
    h("div.senses", null, all.map(choice)),
  ];
}

export function concordance(lines) {
  const row = (line) =>
    h("tr", { lang: line.lang },
      h("td.source", { title: `${line.corpus} ${line.doc_id}` }, line.doc_id),
      h("td.left", null, h("div", null, h("span", null, line.left))),
      h("td.right", null,
        link("document", { corpus: line.corpus, id: line.doc_id, at: line.start_char },
          h(line.negated ? "mark.negated" : "mark", { title: line.negated && "negated" }, line.match)),
        line.right),
      h("td.source.given", { title: line.name }, line.concept_id && conceptLink(line)));
  return h("table.concordance", { "aria-label": "Concordance" }, h("tbody", null, lines.map(row)));
}

function documents(rows) {
  const cut = (context) => context.length >= SNIPPET && "…";
  const item = (row) =>
    h("li", { lang: row.lang },
      link("document", { corpus: row.corpus, id: row.doc_id }, row.title || `${row.corpus} ${row.doc_id}`),
      h("p", null, cut(row.left), row.left, row.match && h("mark", null, row.match), row.right, cut(row.right)),
      h("p.muted", null, [row.doc_id, row.subdomain, row.year, row.lang, counted(row.hits, "hit")].filter(Boolean).join(" · ")));
  return h("ul.documents", null, rows.map(item));
}

function pager(offset, total, changed) {
  if (!total) return h("p.muted", null, "Nothing to show.");
  return h("nav.row.pager", { "aria-label": "Result pages" },
    offset > 0 && h("a", { href: changed({ offset: Math.max(offset - PAGE, 0) }) }, "← Previous"),
    h("span.muted", null, `${number(offset + 1)}–${number(Math.min(offset + PAGE, total))} of ${number(total)}`),
    offset + PAGE < total && h("a", { href: changed({ offset: offset + PAGE }) }, "Next →"));
}

// Charts of the matching documents, whose bars narrow the search.
export function facets(counts, changed) {
  const byYear = years(counts.year, (year) => changed({ year }));
  const chart = (title, name) => card(title, bars(counts[name].slice(0, FACET_BARS), (value) => changed({ [name]: value })));
  return h("aside", null,
    byYear && card("Documents by year", byYear),
    chart("Documents by subdomain", "subdomain"),
    chart("Documents by language", "lang"),
    counts.corpus.length > 1 && chart("Documents by corpus", "corpus"));
}
