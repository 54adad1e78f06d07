import ast
import re
from fractions import Fraction
from importlib import import_module

import pytest

import cournot
from cournot.solver.concepts import gate, nash
from cournot.solver.concepts.record import Method, Task
from cournot.solver.methods.search import Candidate
from cournot.solver.runtime.errors import CheckFailedError
from tests.support import ROOT

CHICKEN = [[6, 2], [7, 0]], [[6, 7], [2, 0]]


def pure(row, column, **marks):
    return Candidate(
        {p: [Fraction(s in (0, a)) for s in range(3)] for p, a in enumerate((row, column))}, **marks
    )


@pytest.fixture
def proposing(monkeypatch):
    """Makes these candidates the whole output of Nash equilibrium's only method."""

    def install(*candidates):
        def propose(search):
            yield from candidates
            search.complete = True

        methods = [Method("fixed", propose, tasks=Task.ONE | Task.ALL | Task.BEST)]
        monkeypatch.setattr(gate, "concept_for", lambda _: nash.NASH._replace(methods=methods))

    return install


def test_only_the_gate_constructs_a_checked_result():
    makers = {
        path.relative_to(ROOT).as_posix()
        for layer in ("solver", "games", "api")
        for path in (ROOT / layer).rglob("*.py")
        if "Checked" in (text := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Checked"
    }
    assert makers == {"solver/concepts/gate.py"}


def test_every_deferred_method_exists():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "solver/concepts").glob("*.py"))
    names = re.findall(r'deferred\(\s*"([\w.]+):(\w+)"', sources)
    assert names
    for module, function in names:
        assert callable(getattr(import_module(f"cournot.solver.methods.{module}"), function))


def test_the_first_candidate_to_pass_is_the_answer(proposing):
    proposing(pure(1, 1), pure(2, 1), pure(1, 2))
    assert cournot.solve(CHICKEN).equilibria[0].payoffs == {"Row": 7, "Column": 2}


@pytest.mark.parametrize("options", [{"all": True}, {"maximize": "welfare"}])
def test_only_a_guess_may_fail_in_a_list(proposing, options):
    proposing(pure(1, 1, guess=True), pure(2, 1))
    assert [e.payoffs["Row"] for e in cournot.solve(CHICKEN, **options).equilibria] == [7]
    proposing(pure(1, 1), pure(2, 1))
    with pytest.raises(CheckFailedError, match='"Row" gains by deviating'):
        cournot.solve(CHICKEN, **options)


def test_a_method_that_cannot_list_says_so():
    with pytest.raises(
        cournot.InputError, match='"newton" only finds one equilibrium; with "all", choose from'
    ):
        cournot.solve(CHICKEN, all=True, method="newton")


def test_a_subgame_perfect_maximum_that_is_cut_short_says_that_time_ran_out(monkeypatch):
    def slow(*_):
        raise cournot.OutOfTimeError

    after = {"player": "B", "infoset": "unseen", "moves": [{"payoffs": [1, 2]}, {"payoffs": [2, 1]}]}
    stage = {"player": "A", "moves": [after, after]}
    root = {"player": "B", "moves": [stage, {"payoffs": [9, 0]}]}
    monkeypatch.setattr("cournot.solver.methods.enumeration.extreme.extreme_pairs", slow)
    game = {"kind": "extensive", "players": ["A", "B"], "root": root}
    answer = cournot.solve(game, concept="subgame-perfect", maximize="welfare")
    assert answer.optimal is False
    assert any(warning.startswith("Time ran out") for warning in answer.warnings)


@pytest.mark.parametrize("concept", ["perfect", "proper", "correlated", "coarse-correlated", "ess"])
def test_a_concept_that_runs_out_of_time_names_a_quicker_one(concept, monkeypatch):
    def out_of_time(*_):
        raise cournot.OutOfTimeError("no answer")

    monkeypatch.setattr("cournot.solver.concepts.gate._first", out_of_time)
    with pytest.raises(cournot.OutOfTimeError, match=r'no answer \(the concept "nash" is usually quicker\)'):
        cournot.solve("chicken", concept=concept)
