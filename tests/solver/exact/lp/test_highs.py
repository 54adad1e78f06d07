from concurrent.futures import ThreadPoolExecutor

import highspy
import pytest

from cournot.solver.exact.lp import highs
from cournot.solver.exact.lp.highs_runner import Highs
from cournot.solver.exact.lp.program import LinearProgram

PROGRAM = LinearProgram(2, {0: 1, 1: 1}, rows=[{0: 2, 1: 1}, {0: 1, 1: 3}], bounds=[1, 1])


def ours():
    return highs.propose_basis(PROGRAM) == {0, 1}


def the_callers():
    own = highspy.Highs()
    own.silent()
    own.setOptionValue("threads", 2)
    own.addVar(0, 1)
    return own.run() == highspy.HighsStatus.kOk


@pytest.mark.parametrize("order", [(ours, the_callers, ours), (the_callers, ours, the_callers)])
def test_the_callers_own_number_of_threads_disturbs_neither(order):
    with ThreadPoolExecutor(1) as fresh:
        assert list(fresh.map(lambda solve: solve(), order)) == [True] * 3


def test_a_failure_is_logged_and_gives_no_basis(monkeypatch, caplog):
    monkeypatch.setattr(highspy.Highs, "run", lambda _: highspy.HighsStatus.kError)
    assert highs.propose_basis(PROGRAM) is None
    assert "HiGHS failed" in caplog.text


@pytest.mark.parametrize("unit", [1, 10**9, 10**17, 10**200])
def test_the_basis_is_optimal_when_a_value_stands_in_rows_of_long_payoffs(unit):
    program = LinearProgram(3, {2: 1})
    program.at_most({0: -3 * unit, 1: -unit, 2: 1}, 0)
    program.at_most({0: -unit, 1: -2 * unit, 2: 1}, 0)
    program.at_most({0: 1, 1: 1}, 1)
    assert highs.propose_basis(program) == {0, 1, 2}


def test_an_unknown_option_is_an_error():
    with pytest.raises(ValueError, match="no_such_option"):
        Highs(no_such_option=1)
