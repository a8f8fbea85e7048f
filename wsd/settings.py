"""What a user can choose about a run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

from medsense.schema.errors import UsageError

WINDOWS = ("sentence", "document", "subdomain")
SOURCES = ("mrrel", "mrcxt", "mrcoc")
METHODS = ("auto", "related")
DEFAULT_RUN = "default"


@dataclass(frozen=True)
class Settings:
    window: str = "subdomain"
    methods: tuple[str, ...] = ("auto",)  # a cascade: each decides what those before it left
    sources: tuple[str, ...] = SOURCES
    min_confidence: float = 0.0
    only: tuple[str, ...] = ()  # semantic types, groups and tree numbers to keep

    def __post_init__(self) -> None:
        _check("--window", [self.window], WINDOWS)
        _check("--method", self.methods, METHODS)
        _check("--sources", self.sources, SOURCES)
        if not 0 <= self.min_confidence <= 1:
            raise UsageError("--min-confidence must be between 0 and 1.")

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
        return cls(**values)

    def __str__(self) -> str:
        options = [f"--method {','.join(self.methods)} --window {self.window}"]
        if set(self.sources) != set(SOURCES):
            options.append(f"--sources {','.join(self.sources)}")
        if self.min_confidence:
            options.append(f"--min-confidence {self.min_confidence}")
        if self.only:
            options.append(f"--only {','.join(self.only)}")
        return " ".join(options)


def listed(values: str | Iterable[str] | None) -> tuple[str, ...]:
    """`a,b` or several such strings, as their distinct items."""
    strings = [values] if isinstance(values, str) else values or ()
    return tuple(dict.fromkeys(item.strip() for string in strings for item in string.split(",") if item.strip()))


def _check(option: str, given: Collection[str], allowed: tuple[str, ...]) -> None:
    if not given or not set(given) <= set(allowed):
        raise UsageError(f"{option} takes {', '.join(allowed)}; not {','.join(given)!r}.")
