"""Dictionary forms, for the `tokens` view."""

from functools import lru_cache

_IRREGULAR_LETTERS = 7  # found, thought, mice
_INFLECTED = ("s", "ed", "ing", "ae", "i", "ren", "men")


def lemma(word: str, lang: str) -> str:
    """Abbreviations, and words of other languages than English and German, stay as they are."""
    if lang == "de":
        return _look_up(word, lang)
    if lang != "en" or not word[1:].islower() or not word.isalpha():
        return word
    word = word.lower()
    return _look_up(word, lang) if len(word) <= _IRREGULAR_LETTERS or word.endswith(_INFLECTED) else word


@lru_cache(maxsize=400_000)
def _look_up(word: str, lang: str) -> str:
    import simplemma

    # The German dictionary would otherwise take a second and 130 MB in each worker.
    return simplemma.lemmatize(word, lang, low_memory=lang == "de")
