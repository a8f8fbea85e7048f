// Shows the page that the address names: #/PAGE?PARAMETERS. A page is a function of those parameters.

import { annotatePage } from "./annotate.js";
import { conceptPage } from "./concept.js";
import { documentPage } from "./document.js";
import { fill, problem } from "./dom.js";
import { arbitratePage, judgePage } from "./judging.js";
import { referencePage } from "./reference.js";
import { searchPage } from "./search.js";
import { sqlPage } from "./sql.js";
import { agreementPage, drawPage, taggingPage } from "./tagging.js";

// Each page, and the tab that it belongs to.
const PAGES = new Map([
  ["search", [searchPage, "search"]],
  ["document", [documentPage, "search"]],
  ["concept", [conceptPage, "concept"]],
  ["annotate", [annotatePage, "annotate"]],
  ["sql", [sqlPage, "sql"]],
  ["tagging", [taggingPage, "tagging"]],
  ["draw", [drawPage, "tagging"]],
  ["agreement", [agreementPage, "tagging"]],
  ["judge", [judgePage, "tagging"]],
  ["arbitrate", [arbitratePage, "tagging"]],
  ["api", [referencePage, "api"]],
]);

const main = document.querySelector("main");
let visit = new AbortController();

function show() {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  const parameters = Object.fromEntries(new URLSearchParams(query));
  const [page, tab] = PAGES.get(name || "search") ?? [() => problem(new Error("There is no such page.")), ""];
  visit.abort();
  visit = new AbortController();
  for (const anchor of document.querySelectorAll("header nav a, header .aside")) {
    anchor.ariaCurrent = anchor.hash === `#/${tab}` ? "page" : null;
  }
  const subject = parameters.q ?? parameters.id ?? parameters.sample;
  document.title = [subject, name, "medsense"].filter(Boolean).join(" · ");
  fill(main, page(parameters, visit.signal));
  scrollTo(0, 0);
  (main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
}

addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea")) return;
  event.preventDefault();
  const box = main.querySelector("input[type=search]");
  if (box) box.select();
  else location.hash = "#/search";
});
show();
