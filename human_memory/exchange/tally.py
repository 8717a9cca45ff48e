"""What became of each record of an import."""

from __future__ import annotations

from collections import Counter

_MOST_PLACES = 20  # enough to find the fault; a file can hold a million of the same one


class Tally:
    def __init__(self) -> None:
        self.kept = 0
        self.skipped: Counter[str] = Counter()  # by reason
        self.failed: Counter[str] = Counter()  # by reason
        self.failures: list[str] = []  # the first few, each as "where: reason"
        self.warnings: list[str] = []

    def keep(self, n: int = 1) -> None:
        self.kept += n

    def skip(self, reason: str, n: int = 1) -> None:
        if n:
            self.skipped[reason] += n

    def fail(self, reason: str, where: str = "") -> None:
        is_known = reason in self.failed or len(self.failed) < _MOST_PLACES
        self.failed[reason if is_known else "other faults"] += 1
        if len(self.failures) < _MOST_PLACES:
            self.failures.append(f"{where}: {reason}" if where else reason)

    def warn(self, text: str) -> None:
        if text not in self.warnings and len(self.warnings) < _MOST_PLACES:
            self.warnings.append(text)

    def add(self, other: Tally) -> None:
        self.kept += other.kept
        self.skipped += other.skipped
        self.failed += other.failed
        self.failures = (self.failures + other.failures)[:_MOST_PLACES]
        for text in other.warnings:
            self.warn(text)
