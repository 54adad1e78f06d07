"""Every example in the README and docs/ runs: ```sh blocks in a shell, and ```pycon blocks as doctests."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import reference
from tests.processes import forked_program
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
PRELUDE = 'set -eo pipefail; curl() { command curl --fail-with-body --noproxy "*" "$@"; }\n'


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_pages_examples_run(page, client, tmp_path, monkeypatch):
    def served(example):
        return example.replace("127.0.0.1:8000", client.base_url.netloc.decode())

    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    if page != ROOT / "README.md":  # That page tries the program as it is installed.
        monkeypatch.setenv("PATH", str(forked_program().parent), prepend=os.pathsep)
    for script in blocks(page, "sh"):
        done = subprocess.run(
            ["bash", "-c", PRELUDE + served(script)], capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, script + done.stdout[-1000:] + done.stderr
    session = doctest.DocTestParser().get_doctest(
        served("\n".join(blocks(page, "pycon"))), {}, page.name, None, 0
    )
    report = []
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session, out=report.append)
    assert not outcome.failed, "".join(report)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_pages_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    listed = {index.name, *re.findall(r"\]\(([\w-]+\.md)\)", index.read_text(encoding="utf-8"))}
    assert listed == {page.name for page in index.parent.glob("*.md")}


def test_the_python_reference_is_current():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.reference(), "run `python -m tests.reference`"
