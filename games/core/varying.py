"""A game along one of its keys: built from a symbol, once for each interval on which its code runs alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from cournot.games.core.game import Game, Spec
from cournot.games.core.model import given_keys
from cournot.games.core.registry import game_key
from cournot.games.core.symbol import IN_A_NAME, NOT_ARITHMETIC, Trace, formula_of
from cournot.games.core.text_table import number_text
from cournot.solver.exact.algebraic import Algebraic, StableInterval
from cournot.solver.exact.formulas import over_one_denominator
from cournot.solver.forms.base import Form
from cournot.solver.forms.conversion import as_sequence_form
from cournot.solver.forms.parametric import (
    AffineGraph,
    FormulaTree,
    ParametricForm,
    Piece,
    Polynomials,
    SeparateChoices,
)
from cournot.solver.forms.strategic import StrategicForm
from cournot.solver.runtime import control
from cournot.solver.runtime.errors import InputError, quote

_USE_SWEEP = "sweep solves the game at values that you list"


class Varying:
    """A spec, and the key of it that is the parameter."""

    game: Game
    """The latest that `pieces` built. All have its players, information sets and actions."""

    def __init__(self, spec: Spec, key: str) -> None:
        whole = key.partition(".")[0]
        if not game_key(spec.kind, given_keys(spec), whole):
            try:
                spec.varied({whole: 0})
            except InputError as error:  # It names the nearest key.
                raise InputError(error.cause, "parameter") from None
        self.spec, self.key = spec, key
        self.warnings: list[str] = []

    def form_at(self, value: Fraction) -> Form[Any] | None:
        try:
            return self._form(value)
        except InputError:
            return None

    def pieces(self, low: Fraction, high: Fraction) -> Iterator[Piece[Any]]:
        start, end = Algebraic.of(low), Algebraic.of(high)
        if self.spec.key_for(self.key) in self.spec.affine_keys:
            yield Piece(start, end, AffineGraph((low, self._kept(low)), (high, self._kept(high))))
            return
        last: Any = None
        while start < end:
            control.checkpoint()
            trace = Trace(start, end)
            form = self._traced(trace)
            if isinstance(form, ParametricForm) and last and not form.has_shape_of(last):
                raise self._refusal(f"it changes the shape of the game at {number_text(start.number())}")
            self.warnings += [*self.game.warnings, *trace.doubts]
            yield Piece(start, trace.interval.end, form, trace.exceptions())
            start, last = trace.interval.end, form

    def _game(self, value: Any) -> Game:
        return self.spec.varied({self.key: value}).build()

    def _form(self, value: Fraction) -> Form[Any]:
        return self._game(value).form

    def _kept(self, value: Fraction) -> Form[Any]:
        try:
            self.game = self._game(value)
        except InputError as error:
            raise self._at(value, error) from None
        self.warnings += self.game.warnings
        return self.game.form

    def _traced(self, trace: Trace) -> ParametricForm | SeparateChoices:
        try:
            self.game = self._game(trace.parameter)
            form = self.game.form
            movers = sum(map(bool, map(len, form.treeplexes))) if isinstance(form, StrategicForm) else 1
            if movers <= 2:
                return _with_formulas(form, trace.interval)
        except InputError as error:
            raise self._explained(error, trace) from None
        except TypeError:  # As from Fraction(symbol), in code that was not written with symbols in mind.
            raise self._explained(InputError(NOT_ARITHMETIC), trace) from None
        raise InputError(
            f"regimes takes one or two players who move, and this game has {movers}; {_USE_SWEEP}"
        )

    def _explained(self, error: InputError, trace: Trace) -> InputError:
        """A symbol cannot be written into a message, so the game is asked again with a number."""
        if trace.obstacle and trace.obstacle != IN_A_NAME:
            return self._refusal(trace.obstacle, error)
        try:
            self._form(trace.interval.point)
        except InputError as plain:
            return self._at(trace.interval.point, plain)
        return self._refusal(trace.obstacle or NOT_ARITHMETIC, error)

    def _at(self, value: Fraction, error: InputError) -> InputError:
        cause = f"with {quote(self.key)} = {quote(value)}: {error}"
        cause += f". Regimes needs a game at every number in the range; {_USE_SWEEP}"
        return InputError(cause, "parameter", line=error.line, column=error.column)

    def _refusal(self, obstacle: str, within: InputError | None = None) -> InputError:
        line, column = (within.line, within.column) if within else (None, None)
        where = f"on line {line}, " if line else ""
        cause = f"no formula in {quote(self.key)} can be given: {where}{obstacle}; {_USE_SWEEP}"
        return InputError(cause, "parameter", line=line, column=column)


def _with_formulas(form: Form[Any], interval: StableInterval) -> ParametricForm | SeparateChoices:
    if isinstance(form, StrategicForm):
        return _parametric(form, interval)
    from cournot.solver.forms.graph.classes import separate_choices
    from cournot.solver.forms.graph.counted import CountedGraph

    if not isinstance(form, CountedGraph) or len(form.actions) != 2:
        raise InputError(NOT_ARITHMETIC)
    stakes = [each for table in form.stakes.whole for row in table for each in row]
    polynomials = _polynomials(stakes, form.stakes.denominator, interval)
    return separate_choices(form, polynomials, interval)


def _parametric(form: StrategicForm, interval: StableInterval) -> ParametricForm:
    entries, tree = as_sequence_form(form), None
    if (nodes := entries.tree) and nodes.perfect_information:
        numbers = [lottery.chances for lottery in nodes.lotteries], nodes.outcomes
        lotteries, outcomes = ([list(map(formula_of, row)) for row in rows] for rows in numbers)
        tree = FormulaTree(nodes.owners, nodes.slots, lotteries, outcomes)
    chances, *payoffs = (_polynomials(*own, interval) for own in (entries.chances, *entries.payoffs))
    return ParametricForm(
        form.players, form.treeplexes, entries.sequences, chances, tuple(payoffs), form.simultaneous, tree
    )


def _polynomials(numbers: Sequence[Any], unit: int, interval: StableInterval) -> Polynomials:
    control.checkpoint()
    numerators, denominator = over_one_denominator(list(map(formula_of, numbers)))
    if interval.sign(denominator) < 0:
        numerators, denominator = [-each for each in numerators], -denominator
    return Polynomials(numerators, denominator * unit)
