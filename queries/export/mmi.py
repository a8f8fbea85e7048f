"""MetaMap's fielded MMI output: one line a document and concept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from medsense.queries.export.documents import Exported
from medsense.queries.export.standoff import one_line
from medsense.schema.connection import Connection

# Semantic types go by their abbreviations where the semantic network is loaded.
_DETAILS = """
    SELECT concept_id,
           (SELECT string_agg(DISTINCT coalesce(abbreviation, type_id), ',' ORDER BY coalesce(abbreviation, type_id))
            FROM stored.semantic_types t LEFT JOIN stored.network_nodes n USING (type_id)
            WHERE t.concept_id = used.concept_id),
           (SELECT string_agg(tree_number, ';' ORDER BY tree_number)
            FROM stored.trees t WHERE t.concept_id = used.concept_id)
    FROM (SELECT DISTINCT concept_id FROM stored.decisions WHERE run = $run) used
"""


def mmi(con: Connection, run: str, documents: Iterable[Exported]) -> Iterator[str]:
    details = {concept_id: (types or "", trees or "") for concept_id, types, trees in con.rows(_DETAILS, run=run)}
    for d in documents:
        by_concept = defaultdict(list)
        for mention in d.decided:
            by_concept[mention.concept_id or ""].append(mention)
        scores = {concept_id: sum(m.confidence or 0 for m in found) for concept_id, found in by_concept.items()}
        for concept_id in sorted(scores, key=lambda concept_id: -scores[concept_id]):
            found, (types, trees) = by_concept[concept_id], details[concept_id]
            name = found[0].name or concept_id
            places = ["tx" if not d.title_end else "ti" if m.start_char < d.title_end else "ab" for m in found]
            triggers = ",".join(
                f"{_quoted(name)}-{place}-{m.sentence + 1}-{_quoted(m.text)}-UNKNOWN-{m.negated:d}"
                for place, m in zip(places, found, strict=True)
            )
            positions = ";".join(f"{m.start_char}/{m.end_char - m.start_char}" for m in found)
            location = ";".join(dict.fromkeys(places)).upper()
            fields = (d.unique_id, "MMI", f"{scores[concept_id]:.2f}", name, concept_id, f"[{types}]")
            yield (
                "|".join(one_line(f).replace("|", " ") for f in (*fields, f"[{triggers}]", location, positions, trees))
                + "\n"
            )


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
