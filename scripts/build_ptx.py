#!/usr/bin/env python3
"""Compiles the CUDA kernels to the committed PTX. Needs pip and Linux on x86-64, but no GPU or CUDA toolkit."""

import argparse
import ctypes
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src/count/gpu/cuda/kernels.cu"
PTX = SOURCE.with_suffix(".ptx")
TOOL_DIRECTORY = ROOT / "target/cuda-tools"
# Drivers refuse PTX from a compiler newer than themselves, so this version sets the oldest supported driver.
NVRTC_REQUIREMENT = "nvidia-cuda-nvrtc-cu12==12.0.140"
PTXAS_REQUIREMENT = "nvidia-cuda-nvcc-cu12==12.9.86"
CHECKED_ARCHITECTURES = ["sm_80", "sm_90", "sm_120"]


def install_tool(requirement: str, relative_path: str) -> Path:
    """Returns the path of a file of the wheel `requirement`, which is installed on first use."""
    directory = TOOL_DIRECTORY / requirement.replace("==", "-")
    if not (directory / relative_path).exists():
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--target", directory, requirement], check=True
        )
    return directory / relative_path


def compile_ptx(options: list[str]) -> bytes:
    """Returns the PTX of `SOURCE`, or exits with the compiler's log."""
    library = install_tool(NVRTC_REQUIREMENT, "nvidia/cuda_nvrtc/lib/libnvrtc.so.12")
    ctypes.CDLL(str(library.with_name("libnvrtc-builtins.so.12.0")))
    nvrtc = ctypes.CDLL(str(library))
    program = ctypes.c_void_p()

    def read_output(name: str) -> bytes:
        size = ctypes.c_size_t()
        getattr(nvrtc, f"nvrtcGet{name}Size")(program, ctypes.byref(size))
        output = ctypes.create_string_buffer(size.value)
        getattr(nvrtc, f"nvrtcGet{name}")(program, output)
        return output.value

    nvrtc.nvrtcCreateProgram(ctypes.byref(program), SOURCE.read_bytes(), SOURCE.name.encode(), 0, None, None)
    options = ["--gpu-architecture=compute_80", "--std=c++17", f"--include-path={SOURCE.parent}", *options]
    arguments = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
    status = nvrtc.nvrtcCompileProgram(program, len(options), arguments)
    log = read_output("ProgramLog").decode()
    if status != 0 or log.strip():
        sys.exit(f"NVRTC returned status {status}:\n{log}")
    return read_output("PTX")


def check_ptx() -> None:
    """Exits with an error unless `PTX` is current and assembles for each of `CHECKED_ARCHITECTURES`."""
    if PTX.read_bytes() != compile_ptx([]):
        sys.exit(f"{PTX.relative_to(ROOT)} is out of date; run scripts/build_ptx.py")
    ptxas = install_tool(PTXAS_REQUIREMENT, "nvidia/cuda_nvcc/bin/ptxas")
    for architecture in CHECKED_ARCHITECTURES:
        subprocess.run(
            [ptxas, "-arch", architecture, PTX, "-o", TOOL_DIRECTORY / "kernels.cubin"], check=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="verify the committed PTX instead of writing it")
    if parser.parse_args().check:
        check_ptx()
    else:
        PTX.write_bytes(compile_ptx([]))


if __name__ == "__main__":
    main()
