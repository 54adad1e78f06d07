from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cournot
from cournot.api.verbs.convert import convert
from cournot.solver.checks.regret import assess
from cournot.solver.forms.reduced import reduced_form, strategy_count
from tests.games.formats.samples import built, essence, tables, trees

pytestmark = pytest.mark.filterwarnings("ignore:Gambit 16.7")


def form_of(spec):
    return cournot.spec(spec).build().form


def reread(spec, to, **options):
    return built(convert(spec, to, **options).encode())


@given(trees(), st.sampled_from(["efg", "json"]))
def test_a_tree_survives(spec, to):
    assert essence(reread(spec, to).form) == essence(form_of(spec))


@given(tables(), st.sampled_from(["nfg", "json"]))
def test_a_table_survives(spec, to):
    assert essence(reread(spec, to).form) == essence(form_of(spec))


@given(tables())
def test_a_table_survives_as_a_tree(spec):
    assert essence(reduced_form(reread(spec, "efg").form).table) == essence(form_of(spec))


NAMES = st.sampled_from(
    ["", "a", "b c", "1", "-2", "3,2", "=1+1", "'=x", "@a", 'q"', "é", "Total", "1/2", "a;b", "x\ny"]
)


@settings(max_examples=300)
@given(tables((2,), NAMES), st.booleans())
def test_a_table_survives_as_csv(spec, zero_sum):
    if zero_sum:
        spec["matrix"] = spec.pop("payoffs")[0]
    assert essence(reread(spec, "csv").form) == essence(form_of(spec))


def assert_reduced_pays_what_its_strategies_earn(form):
    reduced = reduced_form(form)
    assert [len(set(own)) for own in reduced.strategies] == list(map(strategy_count, form.treeplexes))
    for cell, strategies in enumerate(product(*reduced.strategies)):
        earned = assess(form, {p: form.treeplexes[p].pure(own) for p, own in enumerate(strategies)}).payoffs
        assert earned == tuple(Fraction(own.cells[cell], own.denominator) for own in reduced.table.payoffs)


@given(trees())
def test_the_reduced_form_pays_what_its_strategies_earn(spec):
    assert_reduced_pays_what_its_strategies_earn(form_of(spec))


def test_kuhn_poker_reduces_to_27_by_64():
    form = form_of("kuhn-poker")
    assert reduced_form(form).table.shape == (27, 64)
    assert_reduced_pays_what_its_strategies_earn(form)


def test_a_vast_reduced_form_is_refused_before_it_is_listed():
    with pytest.raises(cournot.InputError, match=r"256 × 3\.1e\+26 cells"):
        convert("chemin-de-fer", "nfg")


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"decks": 1, "banco_sees": "cards", "punto_chooses_on": [5], "commission": "5%"},
        {"shoe": {"0": 4, "5": 3}},
    ],
)
def test_chemin_de_fer_as_a_tree_has_the_same_sequence_form(rules):
    spec = {"kind": "chemin-de-fer", **rules}
    assert essence(reread(spec, "efg").form) == essence(form_of(spec))


def test_three_card_poker_as_a_tree_has_the_same_value():
    exported = cournot.solve(convert("three-card-poker", "efg"))
    assert exported.equilibria[0].payoffs == cournot.solve("three-card-poker").equilibria[0].payoffs


def test_labels_lose_markdowns_escapes_when_they_are_read():
    actions = [["low_price", "6|stand", "*a*"], ["R&D", "a|b", "$5"]]
    spec = {"kind": "normal", "matrix": [[1, 2, 3], [4, 5, 6], [9, 7, 8]], "actions": actions}
    assert convert(convert(spec, "markdown").encode(), "json") == convert(spec, "json")
