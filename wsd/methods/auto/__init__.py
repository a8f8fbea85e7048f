"""The default method: sense profiles, adjacent words, learned priors and self-training. See docs/methods.md."""

import json, os
from pathlib import Path

from medsense.wsd.methods.method import Method

_CONSTANTS: dict[str, object] = {
    "sample_size": 150, "examples": 150, "mention_weight": 2 / 3, "heading_weight": 1.0, "share_senses": False,
    "idf_power": 1.6, "concept_weight": 1.2, "lone_weight": 0.5, "least_weight": 0.035, "example_weight": 0.08,
    "lesson_weight": 0.05, "subdomain_weight": 0.5, "others": 10, "own_concept_weight": 0.7, "child_weight": 1.0,
    "parent_weight": 0.5, "gloss_weight": 1.0, "least_profile_weight": 0.003, "neighbour_weight": 0.6,
    "neighbour_smoothing": 20, "named_weight": 1.0, "long_name_weight": 6.0, "long_form_weight": 20.0,
    "guess_floor": 0.025, "learned_smoothing": 3, "sharpness": 10.0, "faint": 0.03, "learned_weight": 1.5,
    "belief_weight": 1.0, "least_probability": 0.1, "flattening": 0.5, "prior_rounds": 3, "rounds": 1,
}
_CONSTANTS |= json.loads(os.environ.get("K", "{}"))
_EMPTY = {
    "auto_priors": "name BIGINT, sense INTEGER, share FLOAT",
    "auto_posteriors": "name BIGINT, sense INTEGER, probability FLOAT",
    "auto_learned": "name BIGINT, sense INTEGER, feature INTEGER, weight FLOAT",
    "auto_taught": "draw BIGINT, name BIGINT, sense INTEGER, weight FLOAT, overlap FLOAT",
}


class Auto(Method):
    folder = Path(__file__).parent
    model = ()

    @property
    def parameters(self) -> dict[str, object]:
        return super().parameters | _CONSTANTS

    def learn(self) -> None:
        con = self.con
        con.execute("SET VARIABLE by_sentence = $window = 'sentence'", **self.parameters)
        con.execute(self.sql("macros"))
        for table, columns in _EMPTY.items():
            con.execute(f"CREATE TEMP TABLE {table} ({columns})")
        self._read_from("scope_")
        self.steps("auto_options", "auto_settled", "auto_sample", "auto_examples")
        con.keep("auto_documents", self.sql("learning_documents"))
        con.execute("CREATE TEMP VIEW auto_uncounted AS FROM auto_documents")
        self.steps("auto_mentions", "auto_counts", "auto_corpus", "auto_rarity", "auto_features")
        self.steps("auto_background", "auto_subdomains", "auto_borrowed", "auto_neighbours")
        self.steps("auto_new", "auto_relatives", "auto_glosses", "auto_usage", "auto_profiles", "auto_priors")
        con.keep("auto_units", "SELECT row_number() OVER ()::INTEGER AS unit, * FROM auto_sample")
        self.steps("auto_clues")
        for _ in range(_CONSTANTS["rounds"]):
            self.steps("auto_vectors", "auto_baselines", "auto_similarity", "auto_scores")
            for _ in range(_CONSTANTS["prior_rounds"]):
                self.steps("auto_posteriors", "auto_priors")
            self.steps("auto_posteriors", "auto_lessons", "auto_learned", "auto_taught")
        self.steps("auto_vectors", "auto_baselines")

    def recall(self) -> None:
        pass

    def choose(self) -> str:
        self._read_from("batch_")
        self.con.keep("auto_documents", "SELECT doc, lang, subdomain, digest FROM batch_documents")
        self.steps("auto_mentions", "auto_counts", "auto_features", "auto_borrowed", "auto_units", "auto_clues")
        self.steps("auto_similarity", "auto_scores", "auto_posteriors", "auto_verdicts")
        return self.sql("choices")

    def links(self) -> str:
        return self.sql("links")

    def _read_from(self, prefix: str) -> None:
        for table in ("tokens", "mentions", "definitions"):
            self.con.execute(f"CREATE OR REPLACE TEMP VIEW current_{table} AS FROM {prefix}{table}")
