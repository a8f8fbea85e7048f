"""How far each sample has got, and how well its annotators agree."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from medsense.queries.tagging.judging import Labels, is_disputed, labels_by_item
from medsense.schema import judgements


@dataclass(frozen=True)
class Sample:
    """The three measures are over the shared items. Two judgements agree if they have just the same labels."""

    task: str
    sample: str
    items: int
    judged: dict[str, int]  # by annotator
    shared: int  # items that two or more have judged
    all_agree: float | None  # percent of items
    pairs_agree: float | None  # percent of an item's pairs of judgements, averaged over the items
    kappa: float | None  # None where everybody always gave one and the same answer
    unsettled: int  # disagreements without a ruling


def samples(root: Path) -> list[Sample]:
    items = defaultdict(list)
    for task, sample, item in judgements.select(root, "SELECT task, sample, item FROM tagging_items ORDER BY 1, 2"):
        items[task, sample].append(item)
    given, rulings = labels_by_item(root, "judgements"), labels_by_item(root, "rulings")
    found = []
    for (task, sample), numbers in items.items():
        judged = dict(Counter(sorted(annotator for item in numbers for annotator in given[item])))
        shared = [list(given[item].values()) for item in numbers if len(given[item]) > 1]
        unsettled = sum(is_disputed(given[item]) and item not in rulings for item in numbers)
        all_agree, pairs_agree, kappa = agreement(shared) if shared else (None, None, None)
        found.append(Sample(task, sample, len(numbers), judged, len(shared), all_agree, pairs_agree, kappa, unsettled))
    return found


def agreement(items: list[list[Labels]]) -> tuple[float, float, float | None]:
    """The kappa is Siegel and Castellan's, also called Fleiss's: chance comes from all judgements pooled."""
    counts = [Counter(map(tuple, answers)) for answers in items]
    observed = fmean(sum(n * (n - 1) for n in item.values()) / (item.total() * (item.total() - 1)) for item in counts)
    pooled = Counter(tuple(labels) for answers in items for labels in answers)
    by_chance = sum((count / pooled.total()) ** 2 for count in pooled.values())
    kappa = round((observed - by_chance) / (1 - by_chance), 3) if len(pooled) > 1 else None
    return round(100 * fmean(len(item) == 1 for item in counts), 1), round(100 * observed, 1), kappa
