"""What `--inventory` can name: all medical terminologies, all wordnets, or one vocabulary of either."""

from medsense.schema.connection import Connection
from medsense.schema.errors import MedsenseError, UsageError
from medsense.schema.inventories import INVENTORIES, MEDICAL, WORDNET
from medsense.schema.manifest import Manifest

_OTHER_NAMES = {"umls": MEDICAL, "mesh": "msh", "wordnets": WORDNET}
_VOCABULARIES = f"""
    SELECT DISTINCT source, '{MEDICAL}' FROM stored.raw_terms
    UNION SELECT DISTINCT wordnet, '{WORDNET}' FROM stored.synset_words
    ORDER BY ALL
"""


def default_inventory(manifest: Manifest) -> str:
    is_medical = manifest.rows("names") or manifest.rows("marks") or not manifest.rows("wordnet_names")
    return MEDICAL if is_medical else WORDNET


def find_inventory(con: Connection, name: str | None) -> tuple[str, str | None]:
    """The inventory, and the vocabulary that it is limited to."""
    wanted = _OTHER_NAMES.get(name.lower(), name.lower()) if name else default_inventory(con.snapshot.manifest)
    if wanted in INVENTORIES:
        return wanted, None
    vocabularies = con.rows(_VOCABULARIES)
    for vocabulary, inventory in vocabularies:
        if vocabulary.lower() == wanted:
            return inventory, vocabulary
    known = ", ".join([*INVENTORIES, *(vocabulary for vocabulary, _ in vocabularies)])
    raise UsageError(f"--inventory takes {known}; not {name!r}.")


def require_names(manifest: Manifest, inventory: str) -> None:
    if inventory == WORDNET and not manifest.rows("wordnet_names"):
        raise MedsenseError("The database has no wordnet. Add one with `cli fetch oewn` or `cli ingest`.")
    if inventory == MEDICAL and not manifest.rows("names") and not manifest.rows("marks"):
        raise MedsenseError("The database has no terminology. Add MeSH, UMLS or a term table with `cli ingest`.")
