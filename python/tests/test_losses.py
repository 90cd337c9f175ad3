"""Interruptions and limits lose no work, and end no interpreter."""

import _thread
import signal
import subprocess
import sys
import threading
import zlib
from pathlib import Path

import pytest
import queens_rs as q

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's state folder and limits")


def read_records(checkpoint: Path) -> list[list[str]]:
    return [line.split() for line in checkpoint.read_text().splitlines() if line[:1].isdigit()]


@pytest.fixture
def automatic_file(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Where `count(17)` saves itself. It saves at once to a file that is already there."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    q.count(17, checkpoint=tmp_path / "record")
    plan = (tmp_path / "record").read_text().split("plan=")[1].split()[0]
    (tmp_path / "queens").mkdir()
    return tmp_path / "queens" / f"count-17-{plan}.checkpoint"


@on_linux
def test_a_callback_that_raises_at_the_end_loses_no_work(automatic_file: Path) -> None:
    def fail_at_the_end(fraction: float) -> None:
        if fraction == 1:
            raise InterruptedError

    automatic_file.touch()
    with pytest.raises(InterruptedError):
        q.count(17, progress=fail_at_the_end)
    assert sum(int(record[2]) for record in read_records(automatic_file)) == 12 * 95_815_104
    assert q.count(17) == 95_815_104 and not automatic_file.exists()


@on_linux
def test_trouble_with_the_automatic_checkpoint_is_a_warning(automatic_file: Path) -> None:
    automatic_file.mkdir()
    with pytest.warns(RuntimeWarning, match=automatic_file.name):
        assert q.count(17) == 95_815_104


@on_linux
def test_a_count_that_cannot_save_warns(automatic_file: Path) -> None:
    # A limit on the size of files stands in for a full disk. There is room for the first line only.
    automatic_file.touch()
    script = "import resource as r, queens_rs as q; r.setrlimit(r.RLIMIT_FSIZE, (80, 80)); print(q.count(17))"
    ran = subprocess.run([sys.executable, "-c", script], check=False, capture_output=True, text=True)
    assert ran.stdout == "95815104\n" and "RuntimeWarning: counting on without saving" in ran.stderr


# Prints a line once each count has had finished work for a second, before its first periodic save.
LONG_COUNT = """
import signal, threading, time, queens_rs as q

signal.signal(signal.SIGHUP, signal.SIG_DFL)
ready = threading.Barrier({count_total}, action=lambda: print("ready", flush=True))

def count(n):
    times = []
    def progress(fraction):
        if fraction and not (times and times[-1] - times[0] > 1):
            times.append(time.monotonic())
            if times[-1] - times[0] > 1:
                ready.wait()
    q.count(n, threads=1, progress=progress)

{call}
"""


@on_linux
@pytest.mark.parametrize(
    ("signal_name", "call", "count_total"),
    [
        ("SIGTERM", "count(22)", 1),
        ("SIGHUP", "for n in (22, 23): threading.Thread(target=count, args=(n,)).start()", 2),
    ],
)
def test_signal_saves_every_count_then_terminates(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, signal_name: str, call: str, count_total: int
) -> None:
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    command = [sys.executable, "-c", LONG_COUNT.format(call=call, count_total=count_total)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout and process.stdout.readline() == "ready\n"
        process.send_signal(signal.Signals[signal_name])
        assert process.communicate() == ("", "") and process.returncode == -signal.Signals[signal_name]
    assert [bool(read_records(path)) for path in (tmp_path / "queens").iterdir()] == [True] * count_total


@on_linux
def test_count_preserves_signal_dispositions(tmp_path: Path) -> None:
    script = """
import os, signal, sys, queens_rs as q
signal.signal(signal.SIGHUP, signal.SIG_IGN)
signal.signal(signal.SIGUSR1, lambda *_: print("handled", flush=True))
send = lambda _: [os.kill(os.getpid(), number) for number in (signal.SIGHUP, signal.SIGUSR1)]
print(q.count(18, checkpoint=sys.argv[1], progress=send), flush=True)
os.kill(os.getpid(), signal.SIGTERM)
print("survived")
"""
    command = [sys.executable, "-c", script, str(tmp_path / "checkpoint")]
    process = subprocess.run(command, check=False, capture_output=True, text=True)
    assert process.stdout.endswith("handled\n666090624\n") and process.returncode == -signal.SIGTERM


def test_impossible_total_raises_and_is_counted_again(tmp_path: Path) -> None:
    path = tmp_path / "checkpoint"
    q.count(14, checkpoint=path)
    header = path.read_text().splitlines()[0]
    record = f"0 26 {12 * 365_598} 1 1 0000abcd"
    path.write_text(f"{header}\n{record} {zlib.crc32(f'{header[:-9]} {record}'.encode()):08x}\n")
    with pytest.warns(RuntimeWarning, match="marked"), pytest.raises(RuntimeError, match="impossible total"):
        q.count(14, checkpoint=path)
    with pytest.warns(RuntimeWarning, match="suspect"):
        assert q.count(14, checkpoint=path) == 365_596


def test_an_interrupted_iterator_never_ends_as_if_complete() -> None:
    solutions = q.solutions(100, queens=[(50, 50)])
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.5, _thread.interrupt_main).start()
        next(solutions)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="interrupted"):
            next(solutions)


def test_a_timeout_also_ends_the_filling_of_a_huge_board() -> None:
    with pytest.raises(TimeoutError):
        q.solve(300_000_000, timeout=0.01)


@on_linux
@pytest.mark.parametrize("call", ["count(30)", "solve(10**8)", "count(10**9, queens=[(0, 0)])"])
def test_too_little_memory_raises(call: str) -> None:
    script = f"ulimit -v 200000; exec \"$0\" -c 'from queens_rs import *; {call}'"
    ran = subprocess.run(["sh", "-c", script, sys.executable], check=False, capture_output=True, text=True)
    assert ran.returncode == 1 and "MemoryError: not enough memory" in ran.stderr
