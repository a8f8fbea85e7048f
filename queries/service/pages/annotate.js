// A box to paste text into. The text enters the address, and so the browser's history, only if a link is asked for.

import { post } from "./api.js";
import { card, conceptLink, field, fill, form, h, later, link, table } from "./dom.js";
import { markedText } from "./marked.js";

export function annotatePage(given) {
  const output = h("div", null, given.text && later(() => annotated(given)));
  const box = { name: "text", rows: 6, required: true, "aria-label": "Text", "data-focus": true };
  return [
    form((fields) => fill(output, later(() => annotated(fields))),
      h("textarea", { ...box, placeholder: "Paste an abstract. It is not stored." }, given.text),
      h("div.row.filters", null,
        h("button.primary", null, "Annotate"),
        field("Language", h("input", { name: "lang", placeholder: "guess", size: 5, value: given.lang })),
        field("Subdomain", h("input", { name: "subdomain", placeholder: "none", size: 14, value: given.subdomain })),
        h("span.muted", null, h("kbd", null, "Ctrl+Enter")))),
    output,
  ];
}

async function annotated({ text, lang, subdomain }) {
  const asked = { text, lang: lang || null, subdomain: subdomain || null };
  const mentions = await post("annotate", asked);
  const explain = (mention) => post("explain", { ...asked, mention });
  const row = (each) => [
    each.start_char, each.text, each.concept_id && conceptLink(each), each.senses, each.method, each.confidence,
    each.negated && "yes",
  ];
  return [
    markedText({ text, mentions, explain }),
    card("Mentions",
      table(["offset", "text", "concept", "senses", "method", "confidence", "negated"], mentions.map(row)),
      h("p", null, link("annotate", asked, "A link that holds this text"))),
  ];
}
