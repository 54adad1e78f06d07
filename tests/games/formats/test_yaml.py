from decimal import Decimal
from fractions import Fraction

import pytest

import cournot
from cournot.games.formats.specs.yaml_text import read_yaml
from tests.games.formats.samples import FILES


def test_yes_and_no_are_names_and_a_decimal_is_exact():
    found = cournot.solve(FILES / "entry.yaml").equilibria[0]
    assert found.profile["Entrant"] == {"enter?": {"no": 0, "yes": 1}}
    assert found.payoffs["Entrant"] == Fraction(1, 10)


def test_scalars_stay_as_they_are_written():
    read = read_yaml(
        "a: [on, 1:2, 010, 1e3, 0.10, 2025-01-02, 7, '7', true, null]\nactions: [[true, null]]\n1: x"
    )
    assert read == {
        "a": ["on", "1:2", "010", "1e3", Decimal("0.10"), "2025-01-02", 7, "7", True, None],
        "actions": [["true", "null"]],
        "1": "x",
    }


def test_aliases_and_merges_work():
    assert read_yaml("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}\nc: *x") == {
        "a": {"p": 1, "q": 2},
        "b": {"p": 1, "q": 3},
        "c": {"p": 1, "q": 2},
    }


BOMB = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(BOMB, "aliases make", id="bomb"),
        pytest.param("a: " + "[" * 50_000, "nest", id="deep"),
        ("a: &x [*x]", "aliases make"),
        ("a: *x", "undefined alias"),
        ("a: 1\na: 2", 'line 2, column 1: the key "a" is repeated'),
        ("a: !!python/tuple [1]", "tag"),
        ("a: 1\n---\nb: 2", "second document"),
        ("a:\n\tb: 1", "is a tab"),
        ("a:\n  player:A\n  moves: 1", "line 3, column 8: .* a space follows each key's colon"),
        ("a: [1, 2", "invalid YAML at line"),
        ("a: 1\nb: \x01", "line 2"),
        ("? [1]\n: 2", "expected a name"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(cournot.InputError, match=cause):
        read_yaml(text)
