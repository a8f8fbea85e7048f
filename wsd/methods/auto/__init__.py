"""The default method: sense profiles, adjacent words, learned priors and self-training. See docs/methods.md."""

from itertools import pairwise
from pathlib import Path

from medsense.schema.manifest import grouped_shards
from medsense.wsd.methods.auto.constants import CONSTANTS, PRIOR_ROUNDS
from medsense.wsd.methods.method import Method

_COUNTED_TOKENS = 3_500_000  # for each thread
_FEW_UNITS = 25_000
# What the steps read before the step that makes it has run.
_UNLEARNED = {
    "auto_examples": "sense INTEGER, weight FLOAT",
    "auto_indexed": "name BIGINT, sense INTEGER, uses BIGINT",
    "auto_learned": "key BIGINT, sense INTEGER, weight FLOAT",
    "auto_posteriors": "name BIGINT, sense INTEGER, probability FLOAT",
    "auto_priors": "name BIGINT",
    "auto_sample_similarity": "context BIGINT, name BIGINT, sense INTEGER, known FLOAT",
    "auto_suspects": "concept_id VARCHAR, sense INTEGER",
    "auto_taught": "draw BIGINT, name BIGINT, sense INTEGER, weight FLOAT, overlap FLOAT",
    "auto_usage": "sense INTEGER, feature INTEGER, weight FLOAT",
    "auto_counted": "doc BIGINT",
    "auto_counted_features": "context BIGINT, feature INTEGER, weight FLOAT",
}


class Auto(Method):
    folder = Path(__file__).parent
    model = (
        "auto_corpus",
        "auto_learned",
        "auto_misfits",
        "auto_neighbours",
        "auto_nouns",
        "auto_priors",
        "auto_profiles",
        "auto_rarity",
        "auto_renown",
        "auto_subdomains",
        "auto_taught",
    )
    _is_resumed = False

    @property
    def parameters(self) -> dict[str, object]:
        return super().parameters | CONSTANTS

    def learn(self) -> None:
        self._start(unlearned=list(_UNLEARNED))
        self.steps("auto_options", "auto_settled")
        # What to learn from, and its features.
        self.steps("auto_foreign", "auto_headings", "auto_nouns", "auto_renown", "auto_sample", "auto_indexed")
        self.steps("auto_examples")
        self._drop("auto_headings")
        self.con.keep("auto_documents", self.sql("learning_documents"))
        self.steps("auto_mentions", is_learning=True)
        self._count()
        self.steps("auto_corpus", "auto_rarity", "auto_features")
        self._drop("auto_counts")

        # What each sense looks like, and which names do not fit their only sense.
        self.steps("auto_neighbours", "auto_new", "auto_suspects", "auto_relatives", "auto_glosses", "auto_misfits")
        self.con.keep("auto_units", self.sql("sampled_units"))
        self._find_clues()
        self._drop("auto_mentions")
        self.steps("auto_subdomains", "auto_usage", "auto_profiles")
        self._drop("auto_usage")

        # The sampled uses give the priors, and then teach.
        self.steps("auto_priors")
        self._score_units()
        for _ in range(PRIOR_ROUNDS):
            self.steps("auto_posteriors", "auto_priors")
        self.steps("auto_posteriors", "auto_pupils", "auto_lessons", "auto_learned", "auto_taught")
        self._drop("auto_lessons")

        # Deciding reuses what is known of the sampled documents.
        self.steps("auto_sample_similarity")
        self._rename(auto_documents="auto_counted", auto_features="auto_counted_features")

    def resume(self) -> None:
        self._start(unlearned=[table for table in _UNLEARNED if table not in self.model])
        self._is_resumed = True

    def recall(self) -> None:
        self.steps("auto_options", "auto_settled")
        self._read_batch()
        self.steps("auto_new")
        if self.con.rows("FROM auto_new LIMIT 1"):
            self._add_new_names()

    def _add_new_names(self) -> None:
        """Names that the corpus does not use get their profiles from the terminology."""
        self.steps("auto_relatives", "auto_glosses")
        additions = {
            "auto_priors": self.sql("auto_priors"),
            "auto_profiles": f"FROM ({self.sql('auto_profiles')}) ANTI JOIN auto_profiles USING (sense)",
        }
        for table, added in additions.items():
            in_use = f"FROM {table} SEMI JOIN auto_options USING (sense)"
            self.con.keep("auto_extended", f"{in_use} UNION ALL FROM ({added})", **self.parameters)
            self.con.execute(f"DROP VIEW {table}; ALTER TABLE auto_extended RENAME TO {table}")

    def choose(self) -> str:
        if not self._is_resumed:
            self._read_from("batch_")
            self._read_batch()
        self.steps("auto_units")
        self._find_clues()
        self._count()
        self.steps("auto_features")
        self._score_units()
        self.steps("auto_posteriors", "auto_verdicts", "auto_doubts")
        return self.sql("choices")

    def links(self) -> str:
        return "SELECT doc, start_char, product(probability) AS probability FROM auto_doubts GROUP BY ALL"

    def _count(self) -> None:
        """A stretch of documents at a time, which keeps the groups in the cache and the table in order."""
        [(first, last, threads)] = self.con.rows(
            "SELECT coalesce(min(doc), 0), coalesce(max(doc), 0), current_setting('threads') FROM auto_documents"
        )
        inner = (min(shards) for shards, _ in grouped_shards(self.con.parts("tokens"), threads * _COUNTED_TOKENS))
        bounds = [first, *(start for start in inner if first < start <= last), last + 1]
        for start, end in pairwise(bounds):
            fill = self.con.keep if start == first else self.con.add
            fill("auto_counts", self.sql("auto_counts"), first=start, last=end - 1)

    def _find_clues(self) -> None:
        self.steps("auto_uses", "auto_clues")
        if self.con.rows("SELECT 1 FROM auto_documents WHERE lang <> 'en' LIMIT 1"):
            self.con.execute(self.sql("add_renown_clues"), **self.parameters)
        if self.con.parts("marks"):
            self.con.execute(self.sql("add_mark_clues"), **self.parameters)

    def _score_units(self) -> None:
        self.steps("auto_borrowed")
        [(units,)] = self.con.rows("SELECT count(*) FROM auto_units")
        with self.con.joining_as_written():
            self.steps("auto_similarity", few=units < _FEW_UNITS)
        self.steps("auto_scores")

    def _start(self, unlearned: list[str]) -> None:
        self.con.set_variables(by_sentence=self.settings.window == "sentence")
        self.con.execute(self.sql("macros"))
        self.con.execute(";".join(f"CREATE TEMP TABLE {table} ({_UNLEARNED[table]})" for table in unlearned))
        self._read_from("scope_")
        for view in ("auto_known_features", "auto_probes", "auto_vectors"):
            self.con.view(view, self.sql(view))

    def _read_batch(self) -> None:
        self.con.keep("auto_documents", "SELECT doc, lang, subdomain, digest FROM batch_documents")
        self.steps("auto_mentions", is_learning=False)

    def _read_from(self, prefix: str) -> None:
        for table in ("tokens", "mentions", "definitions"):
            self.con.view(f"current_{table}", f"FROM {prefix}{table}")

    def _drop(self, table: str) -> None:
        self.con.execute(f"DROP TABLE {table}")

    def _rename(self, **new_names: str) -> None:
        for old, new in new_names.items():
            self.con.execute(f"DROP TABLE {new}; ALTER TABLE {old} RENAME TO {new}")
