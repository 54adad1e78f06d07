"""fit: the logit equilibrium that makes observed play likeliest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, WithJsonSchema

from cournot.api.core.answers import Answer, ByName, Number, Strategy
from cournot.api.core.call import Call
from cournot.api.core.counts import counts_argument, read_counts
from cournot.api.core.flags import Flag
from cournot.api.core.profiles import by_player, wants_profile, write_profile
from cournot.api.core.requests import Request
from cournot.api.verbs.declaration import verb
from cournot.api.verbs.equilibria import inexact
from cournot.games.core.text_table import Cell, TextTable, decimal_text
from cournot.solver.forms.strategic import StrategicForm
from cournot.solver.runtime.errors import InputError, located

_AT_AN_END = {
    "zero": "The best λ is 0, where play is at random, so it has no standard error.",
    "infinity": "The likelihood is highest at the far end of the branch, so λ has no finite estimate and no "
    "standard error. The λ that is given is the last that was tried.",
}


class FitRequest(Request):
    """Find the logit equilibrium that makes observed play likeliest."""

    counts: Annotated[
        Any, WithJsonSchema({"type": ["object", "array", "string"], "items": {}}), Flag(read=counts_argument)
    ]
    """How often each action was taken: shaped as a profile, or a CSV of player, infoset, action, count."""

    example: ClassVar = {
        "game": {"kind": "normal", "payoffs": [[[4, 0], [0, 1]], [[0, 1], [1, 0]]]},
        "counts": {"Row": [67, 61], "Column": [47, 81]},
    }


@dataclass(frozen=True, kw_only=True)
class Fit(Answer):
    """The maximum-likelihood λ, per unit of payoff, and the logit equilibrium at that λ.

    If the likelihood is highest at an end of the logit branch, `boundary` says which, and there is no
    `standard_error`.
    """

    players: tuple[str, ...]
    lambda_: Annotated[Number, Field(alias="lambda")]
    standard_error: float | None = None
    boundary: Literal["zero", "infinity"] | None = None
    log_likelihood: float
    payoffs: ByName
    profile: Mapping[str, Strategy] | None = None


def _run(call: Call[FitRequest]) -> Fit:
    game = call.game
    if not isinstance(game.form, StrategicForm):
        raise InputError(
            "fit needs a table or a tree; this game has too many situations for the logit equations"
        )
    with located("counts"):
        counts = read_counts(game, call.request.counts, call.notes)

    from cournot.solver.concepts import fit

    found = fit.fit(game.form, counts)
    call.notes += [*found.warnings, *([_AT_AN_END[found.boundary]] if found.boundary else ())]
    checked, listed = found.equilibrium, wants_profile(call, game, range(len(game.players)))
    return Fit(
        players=game.players,
        lambda_=inexact(checked.lambda_),
        standard_error=found.standard_error,
        boundary=found.boundary,
        log_likelihood=found.log_likelihood,
        payoffs=inexact(by_player(game, checked.payoffs)),
        profile=inexact(write_profile(game, checked.profile)) if listed else None,
        warnings=call.warnings,
    )


def _tables(answer: Fit, call: Call[FitRequest]) -> Iterator[TextTable]:
    figures = answer.lambda_, answer.standard_error, answer.log_likelihood
    row = [None if figure is None else decimal_text(figure) for figure in figures]
    yield TextTable("Logit fit", ["λ", "Standard error", "Log-likelihood"], [row])
    form = call.game.form
    assert isinstance(form, StrategicForm)
    observed = read_counts(call.game, call.request.counts, [])
    for (name, strategy), treeplex, counts in zip(
        (answer.profile or {}).items(), form.treeplexes, observed, strict=False
    ):
        rows: list[Sequence[Cell]] = []
        for at, span in zip(treeplex.names, treeplex.spans, strict=True):
            own = counts[span.start : span.stop]
            for (action, p), count in zip(
                (strategy if form.simultaneous else strategy[at]).items(), own, strict=True
            ):
                share = decimal_text(count / sum(own), 4) if any(own) else None
                rows.append(
                    [None if form.simultaneous else at, action, f"{count:.15g}", share, decimal_text(p, 4)]
                )
        yield TextTable(name, ["At", "Action", "Count", "Observed", "Fitted"], rows)


@verb(FitRequest, _run, _tables, picture="fit")
def fit(game: object, counts: object = None, **options: Any) -> Fit:
    """The maximum-likelihood logit equilibrium, for counts in a mapping, the text of a CSV, or a frame."""
