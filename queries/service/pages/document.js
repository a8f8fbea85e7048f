// A stored document.

import { get } from "./api.js";
import { h, later, link, remember } from "./dom.js";
import { markedText } from "./marked.js";

export function documentPage({ corpus, id, at }) {
  return later(async () => {
    const found = await get("document", { corpus, id });
    const key = { corpus: found.corpus, id: found.doc_id };
    const explain = (offset) => {
      if (location.hash.startsWith("#/document")) remember("document", { ...key, at: offset });
      return get("explain", { ...key, at: offset });
    };
    const facts = [`${found.corpus} ${found.doc_id}`, found.subdomain, found.year, found.lang].filter(Boolean);
    const original = found.translation_of && link("document", { ...key, id: found.translation_of }, found.translation_of);
    return [
      h("p.muted", null, facts.join(" · "), original && [" · translation of ", original]),
      markedText({ ...found, at: Number(at), explain }),
    ];
  });
}
