import os
import subprocess
import sys
from pathlib import Path

import pytest
import queens_rs as queens

STAND_IN_DIRECTORY = Path(__file__).parents[2] / "target/cuda/plain"


def run_python(expression, **variables):
    command = [sys.executable, "-c", f"import queens_rs as queens; print({expression})"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


def test_gpu_argument_is_validated():
    assert queens.count(8, gpu=False) == queens.count(8, gpu=[]) == 92
    with pytest.raises(TypeError, match="gpu is 0, expected a bool or a list"):
        queens.count(8, gpu=0)
    with pytest.raises(ValueError, match="a GPU number is negative"):
        queens.count(8, gpu=[-1])
    with pytest.raises(ValueError, match="takes no gpu"):
        queens.count(8, gpu=True, limit=2)


def test_missing_gpu_raises_runtime_error():
    assert (
        "RuntimeError: no GPU found"
        in run_python("queens.count(8, gpu=True)", CUDA_VISIBLE_DEVICES="").stderr
    )


@pytest.mark.skipif(not STAND_IN_DIRECTORY.exists(), reason="needs the stand-in driver of .ci/cuda")
def test_count_runs_on_the_cuda_driver():
    variables = {"LD_LIBRARY_PATH": str(STAND_IN_DIRECTORY), "CUDA_VISIBLE_DEVICES": "0"}
    assert run_python("queens.count(10, gpu=True, threads=1)", **variables).stdout == "724\n"
    assert "ValueError: there is no GPU 1" in run_python("queens.count(10, gpu=[1])", **variables).stderr
