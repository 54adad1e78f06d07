"""A move at the blackjack table: over HTTP, and from a key press to the next frame in a browser."""

from __future__ import annotations

import shutil
import statistics
import time
from collections.abc import Iterator, Sequence

import httpx

from benchmarks.harness import Row, case, peer, service

TARGET = 0.1
ROUNDS = 300
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

TIMED_PRESS = """key => new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.querySelector(".felt"), {subtree: true, childList: true, characterData: true});
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
})"""
FIRST_KEY = """keys => keys.find((key) => document.querySelector(`[aria-keyshortcuts="${key}"]:enabled`))"""


def _rows(job: str, seconds: Sequence[float]) -> Iterator[Row]:
    yield Row(f"{job}, median", statistics.median(seconds), TARGET)
    yield Row(f"{job}, 99th percentile", statistics.quantiles(seconds, n=100)[-1], TARGET)


@case
def move_over_http() -> Iterator[Row]:
    """Every pair is split, since a split hand's values are worked out afresh for the cards seen."""
    seconds = []
    with (
        service(COURNOT_LOG_LEVEL="warning") as url,
        httpx.Client(base_url=url, timeout=300, trust_env=False) as client,
    ):

        def play(**fields: str) -> httpx.Response:
            return client.post("/v1/games/blackjack/play", json={"game": "blackjack", **fields})

        for _ in range(ROUNDS):
            answer = play().json()
            while answer["moves"]:
                start = time.perf_counter()
                move = "split" if "split" in answer["moves"] else answer["best"][0]
                answer = play(round=answer["round"], move=move).json()
                seconds.append(time.perf_counter() - start)
            assert "payoff" in answer
    yield from _rows("a blackjack move over HTTP", seconds)


@case
def move_on_screen() -> Iterator[Row]:
    playwright = peer("playwright.sync_api")
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not (playwright and chromium):
        return
    seconds = []
    with service(COURNOT_LOG_LEVEL="warning") as url, playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=FLAGS).new_page()
        page.goto(f"{url}/blackjack")
        page.get_by_role("button", name="Deal").wait_for(timeout=300_000)
        page.get_by_role("button", name="Bet 5").click()
        for _ in range(ROUNDS):
            key = page.evaluate(FIRST_KEY, ["N", "P", "S", "Enter"])
            seconds.append(page.evaluate(TIMED_PRESS, key) / 1000)
        assert int(page.locator('dt:text-is("Rounds") + dd').inner_text()) > ROUNDS / 5
    yield from _rows("a blackjack move, from key to frame", seconds)
