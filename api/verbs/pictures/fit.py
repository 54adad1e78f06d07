"""Observed play beside the fitted logit equilibrium."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from matplotlib.axes import Axes

from cournot.api.core.call import Call
from cournot.api.core.counts import read_counts
from cournot.api.plots.labels import label
from cournot.api.plots.style import EDGE, LETTER, Panel, colour
from cournot.api.plots.tables import printed
from cournot.api.render.tables import chances_of
from cournot.api.verbs.fit import Fit, fit
from cournot.games.core.text_table import decimal_text
from cournot.solver.forms.strategic import StrategicForm

_MOST_ROWS = 40


def panels(answer: Fit, call: Call[Any]) -> Iterator[Panel]:
    if not answer.profile:
        yield from map(printed, fit.verb.tables(answer, call))
        return
    form = call.game.form
    assert isinstance(form, StrategicForm)
    shares = [
        count / total if (total := sum(counts[span.start : span.stop])) else None
        for treeplex, counts in zip(
            form.treeplexes, read_counts(call.game, call.request.counts, []), strict=True
        )
        for span in treeplex.spans
        for count in counts[span.start : span.stop]
    ]
    every = [
        (label(move, 40), share, float(chance))
        for (move, chance), share in zip(chances_of(answer.profile).items(), shares, strict=True)
        if share is not None
    ]
    names, observed, fitted = zip(*every[:_MOST_ROWS], strict=True)

    def draw(axes: Axes) -> None:
        rows = range(len(names))
        axes.barh(rows, observed, 0.6, color=EDGE, label="Observed")
        axes.plot(fitted, rows, "D", color=colour(0), label="Fitted")
        axes.set_yticks(rows, names)
        axes.set(xlim=(0, 1.02), ylim=(len(names) - 0.5, -0.5), xlabel="probability")
        axes.grid(axis="x")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    more = f"\nThe first {len(names)} of {len(every):,} actions" * (len(names) < len(every))
    title = f"Logit fit, at λ = {decimal_text(answer.lambda_, 4)}{more}"
    yield Panel(title, 5.5 + LETTER * max(map(len, names)), 1.2 + 0.28 * len(names), draw)
