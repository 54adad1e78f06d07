"""What tests in several folders share."""

import json
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.processes import start_service

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"


def fixture(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


@contextmanager
def serving(*arguments, fresh=False, **environment):
    """The URL and process of `cournot serve` on a free loopback port."""
    with start_service("serve", "--port", "0", *arguments, environment=environment, fresh=fresh) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if "://" in word).rstrip("."), server
        finally:
            server.terminate()


@contextmanager
def connected(url, **options):
    with httpx.Client(base_url=url, timeout=120, trust_env=False, **options) as client:
        yield client


def eventually(probe, seconds=120):
    """The first true value that `probe` gives. The limit only keeps a broken test from hanging."""
    end = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return value
