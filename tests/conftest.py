import gc
import os

import httpx
import pytest
from hypothesis import HealthCheck, settings

from cournot.api.workers.worker import preload
from cournot.solver.runtime.collector import collector_paused
from tests.processes import run_command
from tests.support import serving

# BLAS's idle threads sleep at once. By default they spin, on a core that another test needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    os.environ["COURNOT_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["COURNOT_PRECOMPILE"] = "false"
    preload("cournot.api.batch.lines")  # As `cournot batch` does, but before any test starts a worker.


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """An HTTP client for one real `cournot serve`, shared by all tests."""
    with (
        serving(fresh=True, COURNOT_HOME=str(tmp_path_factory.mktemp("service"))) as (url, _),
        httpx.Client(base_url=url, timeout=300, trust_env=False) as client,
    ):
        yield client


@pytest.fixture
def command():
    """Runs the command line as a user would."""
    return run_command


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collecting makes lives to the end, and tests make few cycles, so Python need seldom search."""
    gc.set_threshold(100_000)
    with collector_paused():
        collected = yield
        gc.freeze()
    return collected


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test may need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
