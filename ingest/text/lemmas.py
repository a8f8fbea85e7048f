"""Dictionary forms, for the `tokens` view."""

from functools import lru_cache

_LANGUAGES = ("en", "de")


@lru_cache(maxsize=400_000)
def lemma(word: str, lang: str) -> str:
    if lang not in _LANGUAGES:
        return word
    import simplemma

    # The German dictionary would otherwise take a second and 130 MB in each worker.
    return simplemma.lemmatize(word, lang, low_memory=lang == "de")
