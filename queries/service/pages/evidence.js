// One decision: its candidates, and what spoke for each.

import { conceptLink, h } from "./dom.js";

const SHOWN = 6;

export function evidence(explained) {
  const isChosen = (candidate) => candidate.concept_id === explained.concept_id;
  const about = (id) => explained.evidence.filter((piece) => piece.concept_id === id);
  const most = Math.max(...explained.evidence.map((piece) => Math.abs(piece.score)));
  const candidate = (each) =>
    h(isChosen(each) ? "div.candidate.chosen" : "div.candidate", null,
      h("h3", null, conceptLink(each), " ", h("span.muted", null, each.concept_id)),
      pieces(about(each.concept_id), most));
  return [
    h("p.verdict", null, h("b", null, explained.text), " ", outcome(explained)),
    explained.long_form && h("p", null, `The text defines it as “${explained.long_form}”.`),
    explained.candidates.toSorted((one, other) => isChosen(other) - isChosen(one)).map(candidate),
    about(null).length > 0 && h("div.candidate", null, h("h3", null, "Whether to link at all"), pieces(about(null), most)),
  ];
}

function outcome({ linked, concept_id, method, confidence }) {
  if (!linked) return `is not linked: ${method}.`;
  if (concept_id === null) return "is undecided.";
  return h("span.muted", null, `method ${method}, confidence ${Math.round(100 * confidence)}%`);
}

// Scores add up within a method only.
function pieces(all, most) {
  const sum = (some) => some.reduce((total, piece) => total + piece.score, 0);
  const row = (label, score, hasBar) =>
    h("tr", null,
      h("td", null, label),
      h("td.gauge", null, hasBar && h(score < 0 ? "span.against" : "span", { style: { width: `${(100 * Math.abs(score)) / most}%` } })),
      h("td.number", null, `${score > 0 ? "+" : ""}${score.toFixed(2)}`));
  return [...Map.groupBy(all, (piece) => piece.method)].map(([method, own]) =>
    h("table.pieces", null,
      own.slice(0, SHOWN).map((piece) => row([h("span.muted", null, piece.kind), " ", piece.detail], piece.score, true)),
      own.length > SHOWN && row(h("span.muted", null, `${own.length - SHOWN} more`), sum(own.slice(SHOWN))),
      row(h("b", null, `total for ${method}`), sum(own))));
}
