"""What a user can choose about a run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

from medsense.schema.errors import UsageError
from medsense.schema.inventories import MEDICAL

WINDOWS = ("sentence", "document", "subdomain")
SOURCES = ("mrrel", "mrcxt", "mrcoc")
METHODS = ("auto", "related", "collocation", "bilingual", "domain", "instance")
FORMULAS = ("3.2", "3.3", "3.4")
CONTEXTS = ("3", "5")
WORDS = ("all", "content")
DEFAULT_RUN = "default"


@dataclass(frozen=True)
class Settings:
    window: str = "subdomain"
    methods: tuple[str, ...] = ("auto",)  # a cascade of stages; `a+b` is one stage, in which the two must agree
    sources: tuple[str, ...] = SOURCES
    min_confidence: float = 0.0
    only: tuple[str, ...] = ()  # semantic types, groups and tree numbers to keep
    inventory: str = MEDICAL
    vocabulary: str | None = None  # the part of the inventory whose concepts are the candidates
    # For `domain`.
    domains: tuple[str, ...] = ()
    formula: str = "3.4"
    domain_size: float = 0.0  # in megabytes; 0 for all the text
    # For `instance`.
    context: int = 3
    words: str = "all"
    k: int = 1
    min_pattern: int = 1
    train: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check("--window", [self.window], WINDOWS)
        _check("--method", self.method_names, METHODS)
        _check("--sources", self.sources, SOURCES)
        _check("--formula", [self.formula], FORMULAS)
        _check("--context", [str(self.context)], CONTEXTS)
        _check("--words", [self.words], WORDS)
        if not 0 <= self.min_confidence <= 1:
            raise UsageError("--min-confidence must be between 0 and 1.")
        if len(self.domains) == 1:
            raise UsageError("--domains needs two or more to contrast.")
        if self.k < 1 or self.min_pattern < 1 or not self.domain_size >= 0:
            raise UsageError("--k and --min-pattern must be at least 1, and --domain-size at least 0.")

    @property
    def stages(self) -> list[list[str]]:
        return [[name.strip() for name in stage.split("+")] for stage in self.methods]

    @property
    def method_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for stage in self.stages for name in stage))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
        return cls(**values)

    def __str__(self) -> str:
        """As options, leaving out the lesser ones that have their defaults."""
        shown: dict[str, object] = {"method": self.methods, "window": self.window}
        shown |= {name: value for name, value in vars(self).items() if value != getattr(Settings, name)}
        shown.pop("methods", None)
        if vocabulary := shown.pop("vocabulary", None):
            shown["inventory"] = vocabulary
        values = {name: ",".join(value) if isinstance(value, tuple) else value for name, value in shown.items()}
        return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in values.items())


def listed(values: str | Iterable[str] | None) -> tuple[str, ...]:
    """`a,b` or several such strings, as their distinct items."""
    strings = [values] if isinstance(values, str) else values or ()
    return tuple(dict.fromkeys(item.strip() for string in strings for item in string.split(",") if item.strip()))


def _check(option: str, given: Collection[str], allowed: tuple[str, ...]) -> None:
    if not given or not set(given) <= set(allowed):
        raise UsageError(f"{option} takes {', '.join(allowed)}; not {','.join(given)!r}.")
