"""The sense inventories. Each has its own concepts and mentions, so that loading one leaves the other alone."""

MEDICAL, WORDNET = "medical", "wordnet"
INVENTORIES = (MEDICAL, WORDNET)

# The medical inventory's tables that have a twin for the wordnets, with the same columns.
TWINNED = (
    "aliases",
    "ancestors",
    "concepts",
    "definitions",
    "glosses",
    "lexicon",
    "marks",
    "mentions",
    "names",
    "relations",
    "semantic_types",
    "terms",
)
_WORDNET_SOURCES = ("synsets", "synset_words", "synset_links", "interlingual")


def table_of(inventory: str, table: str) -> str:
    return f"{inventory}_{table}" if inventory != MEDICAL and table in TWINNED else table


def is_source_of(inventory: str, table: str) -> bool:
    """Whether the inventory is built from this table."""
    return table.startswith("raw_") if inventory == MEDICAL else table in _WORDNET_SOURCES
