// A text with its mentions highlighted, beside the evidence for the chosen one.

import { card, fill, h, later } from "./dom.js";
import { evidence } from "./evidence.js";

// `explain` fetches the explanation of the mention at an offset. `at` is the offset to start with, if any.
export function markedText({ text, title, lang, mentions, at, explain }) {
  const panel = h("div", { "aria-live": "polite" }, h("p.muted", null, "Choose a highlighted mention to see why it was read so."));
  const marks = new Map();
  const choose = (mention) => {
    for (const [other, mark] of marks) mark.ariaPressed = other === mention;
    fill(panel, later(async () => evidence(await explain(mention.start_char))));
  };

  const characters = Array.from(text); // offsets count code points
  const slice = (start, end) => characters.slice(start, end).join("");
  const titleEnd = title && text.startsWith(title) ? Array.from(title).length : 0;
  const heading = h("h1");
  const body = h("p.text");
  const put = (start, node) => (start < titleEnd ? heading : body).append(node);
  let place = 0;
  const putUpTo = (end) => {
    if (place < titleEnd && titleEnd < end) putUpTo(titleEnd);
    put(place, slice(place === titleEnd && titleEnd ? place + 1 : place, end));
    place = end;
  };
  mentions.forEach((mention, index) => {
    // In “breast and ovarian cancer” the first mention runs on through the second.
    const end = Math.min(mention.end_char, mentions[index + 1]?.start_char ?? Infinity);
    putUpTo(mention.start_char);
    marks.set(mention, highlight(mention, slice(place, end), () => choose(mention)));
    put(place, marks.get(mention));
    place = end;
  });
  putUpTo(characters.length);

  const chosen = mentions.findLast((mention) => mention.start_char <= at && at < mention.end_char);
  if (chosen) {
    choose(chosen);
    requestAnimationFrame(() => marks.get(chosen).focus());
  }
  return h("div.split.wide", null,
    card(null, h("article", { lang }, titleEnd > 0 && heading, body), legend()),
    h("aside.sticky", null, card("Evidence", panel)));
}

function highlight(mention, words, choose) {
  const kind = mention.concept_id === null ? ".undecided" : mention.senses > 1 ? ".ambiguous" : "";
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  };
  const title = `${mention.name ?? mention.concept_id ?? "undecided"}${mention.negated ? " (negated)" : ""}`;
  const attributes = { role: "button", tabindex: 0, title, onclick: choose, onkeydown };
  return h(`mark${kind}${mention.negated ? ".negated" : ""}`, attributes, words);
}

const legend = () =>
  h("p.legend", null,
    h("mark", null, "one sense"),
    h("mark.ambiguous", null, "chosen among several"),
    h("mark.undecided", null, "undecided"),
    h("mark.negated", null, "negated"));
