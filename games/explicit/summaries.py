"""Totals, means and extremes that stand beside a table's payoffs."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

_Summary = Callable[[Sequence[Fraction]], Fraction]
_SUMMARIES: dict[str, _Summary] = {
    "(?:grand )?totale?s?|all|sum(?:me|a)?|somm[ae]|gesamt|Σ": lambda values: sum(values, Fraction(0)),
    # By default, the margins that pandas names "All" are means.
    "average|avg|mean|all|mittel(?:wert)?|moyenne": lambda values: sum(values, Fraction(0)) / len(values),
    "min(?:imum|ima)?": min,
    "max(?:imum|ima)?": max,
}


def summaries_named(name: str) -> list[_Summary]:
    return [
        summary
        for words, summary in _SUMMARIES.items()
        if re.fullmatch(rf"(?i)(?:(?:row|col|column) )?(?:{words}):?", name)
    ]


def sums_up(name: str, lines: Sequence[Sequence[Fraction]], count: int, at: int) -> bool:
    """Whether each line's number `at` is the named summary of its first `count`, but for rounding."""

    def fits(summary: _Summary, line: Sequence[Fraction]) -> bool:
        return at < len(line) and abs(summary(line[:count]) - line[at]) <= max(map(abs, line)) / 200

    summaries = summaries_named(name) if lines and count > 1 else []
    return any(all(fits(summary, line) for line in lines) for summary in summaries)
