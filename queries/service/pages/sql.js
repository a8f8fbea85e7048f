// The SQL console.

import { get, request } from "./api.js";
import { card, counted, fill, form, h, later, link, number, problem, remember, table } from "./dom.js";

const SHOWN_ROWS = 1000;
const EXAMPLES = {
  "The commonest concepts": "SELECT name, count(*) AS mentions\nFROM annotations\nGROUP BY ALL ORDER BY mentions DESC LIMIT 20",
  "The commonest ambiguous terms":
    "SELECT lower(text) AS term, count(*) AS mentions, count(DISTINCT concept_id) AS senses_in_use\n" +
    "FROM annotations WHERE senses > 1\nGROUP BY ALL ORDER BY mentions DESC LIMIT 20",
  "A term's senses by subdomain": "FROM senses_by_subdomain('cold')",
  "A term's senses by year": "FROM senses_by_year('cold')",
  "Co-occurring concepts":
    "FROM cooccurring_concepts((SELECT min(concept_id) FROM concepts WHERE lower(name) = 'cough'))\nLIMIT 20",
  "A word's collocations": "FROM collocations('pressure', span := 2) LIMIT 20",
  "A verb's arguments": "-- after `cli parse`\nFROM arguments_of('cause') LIMIT 20",
  "What is most often negated":
    "SELECT name, count(*) FILTER (negated) AS negations, count(*) AS mentions\nFROM annotations\n" +
    "GROUP BY ALL ORDER BY negations DESC LIMIT 20",
};

export function sqlPage({ sql }, leaving) {
  const editor = h("textarea.code", { name: "sql", rows: 7, required: true, spellcheck: "false", "aria-label": "SQL", "data-focus": true },
    sql ?? Object.values(EXAMPLES)[0]);
  const output = h("div");
  let running = new AbortController();
  const run = (fields) => {
    running.abort();
    running = new AbortController();
    remember("sql", fields);
    fill(output, later(() => result(fields.sql, AbortSignal.any([running.signal, leaving]))));
  };
  if (sql) run({ sql });
  const examples = Object.entries(EXAMPLES).map(([title, query]) => h("li", null, link("sql", { sql: query }, title)));
  return h("div.split", null,
    h("div", null,
      form(run, editor,
        h("div.row.filters", null,
          h("button.primary", null, "Run"),
          h("button", { type: "button", onclick: () => running.abort() }, "Stop"),
          h("span.muted", null, h("kbd", null, "Ctrl+Enter"), " runs one SELECT."))),
      output),
    h("aside", null, card("Examples", h("ul.plain", null, examples)), card("Schema", later(schema))));
}

async function result(sql, signal) {
  const started = performance.now();
  const response = await request("POST", "api/sql", { sql, max_rows: SHOWN_ROWS }, signal);
  const { columns, rows, truncated } = JSON.parse(await response.text(), keepLongIntegers);
  const notice = h("div");
  const saver = (format, label) => {
    const onclick = () => download(sql, format).then((note) => fill(notice, note), (error) => fill(notice, problem(error)));
    return h("button", { onclick }, label);
  };
  return card(null,
    h("div.row.toolbar", null,
      h("span.total", { role: "status" }, `${counted(rows.length, "row")} in ${number(Math.round(performance.now() - started))} ms`),
      saver("csv", "Save as CSV"), saver("arrow", "Save as Arrow")),
    truncated && h("p.note", null, "The result is cut short here. Saving it gives more rows."),
    notice,
    table(columns, rows.map((row) => row.map(cell))));
}

// A JavaScript number would round them.
const keepLongIntegers = (_, value, context) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;

function cell(value) {
  if (typeof value === "number") return Number.isInteger(value) ? value : Number(value.toPrecision(Math.abs(value) < 1e5 ? 6 : 15));
  if (value === null) return h("span.muted", null, "NULL");
  return typeof value === "string" ? value : JSON.stringify(value);
}

async function download(sql, format) {
  const response = await request("POST", "api/sql", { sql, format });
  const isCut = response.headers.get("X-Truncated") === "true";
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `result${isCut ? "-cut-short" : ""}.${format === "arrow" ? "arrows" : format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return isCut && h("p.note", null, "The file is cut short at the service's limit. “cli sql” gives every row.");
}

async function schema() {
  const { views, macros } = await get("schema");
  const view = ([name, columns]) =>
    h("details", null, h("summary", null, h("code", null, name)),
      h("dl.counts", null, columns.map(([column, type]) => [h("dt", null, column), h("dd.muted", null, type.toLowerCase())])));
  return [Object.entries(views).map(view), h("ul.plain", null, macros.map((macro) => h("li", null, h("code", null, macro))))];
}
