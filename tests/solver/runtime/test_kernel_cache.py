import runpy
import shutil

import numba
import pytest

SOURCE = """
from cournot.solver.runtime.jit import kernel

@kernel
def double(x):
    return 2 * x
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Defines the kernel afresh, as a new process would, with its cache in a folder of its own."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "kernels.py").write_text(SOURCE)
    return lambda: runpy.run_path(str(tmp_path / "kernels.py"), run_name=__name__)["double"]


def flip_a_bit_of_machine_code(content):
    place = content.index(b"\x7fELF") + 100 if b"\x7fELF" in content else len(content) // 4
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda content: b""),
        ("*.nbc", lambda content: content[: len(content) // 2]),
        ("*.nbc", flip_a_bit_of_machine_code),
    ],
)
def test_a_damaged_cache_is_compiled_again_and_mended(load, tmp_path, files, damage):
    load()(1)
    (path,) = tmp_path.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    first, second = load(), load()
    assert (first(21), second(21)) == (42, 42)
    assert [len(kernel.stats.cache_hits) for kernel in (first, second)] == [0, 1]


def test_a_cache_that_can_no_longer_be_written_is_done_without(load, tmp_path):
    double = load()
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").write_text("With a file in the folder's place, not even root can write there.")
    assert double(21) == 42


def test_code_for_other_types_in_a_kernels_file_is_not_used(load, tmp_path):
    """Two processes that compile at once can leave the index of one and the code of the other."""
    double = load()
    double(1), double(1.0)
    for_integers, for_floats = sorted(tmp_path.rglob("*.nbc"))
    shutil.copy(for_integers, for_floats)
    again = load()
    assert (again.on_disk, again(0.25)) == (2, 0.5)


def test_a_process_that_outlives_an_upgrade_leaves_no_old_code_for_the_new_source(load, tmp_path):
    old = load()
    (tmp_path / "kernels.py").write_text(SOURCE.replace("2 * x", "20 * x"))
    assert (old(1), load()(1)) == (2, 20)
