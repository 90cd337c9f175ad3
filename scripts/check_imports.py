"""Fails if the Rust modules of one folder import each other in a circle, or import from the crate's root."""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]
CRATES = ["src", "src/cli", "python/src", "web/src"]
PATH = r"((?:\w+::)+)(\{[^}]*\}|\w+)"


def sources(root: Path) -> dict[Module, str]:
    """Each module's code, without its comments and tests."""
    found = {}
    for file in root.rglob("*.rs"):
        parts = file.relative_to(root).with_suffix("").parts
        if parts[0] != "cli" and not {"tests", "testing", "proof"} & set(parts):
            code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", file.read_text())[0]
            found[parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts] = re.sub(r"//.*", "", code)
    return found


def paths(code: str) -> Iterator[list[str]]:
    for start, names in re.findall(PATH, code):
        for name in re.findall(r"[\w:]+", names):
            yield (start + name).split("::")


def home(modules: dict[Module, str], module: Module, path: list[str]) -> Module:
    """The module that defines what `path` names, seen from `module`."""
    first, *rest = path
    step = {"crate": (), "super": module[:-1]}.get(first, (*module, first))
    if step in modules:
        return home(modules, step, rest) if rest else step
    imports = " ".join(re.findall(r"\buse ([^;]*);", modules[module]))
    for known in paths(imports):
        if known[-1] == first and (*module, known[0]) in modules:
            return home(modules, module, known)
    return module


def faults(root: Path) -> Iterator[str]:
    modules = sources(root)
    needs: dict[Module, set[Module]] = defaultdict(set)
    for module, code in modules.items():
        for path in (path for path in paths(code) if path[0] in ("crate", "super")):
            if path[0] == "crate" and (path[1],) not in modules:
                yield f"{root}/{'/'.join(module)} takes {path[1]} from the root, and not from its own module"
            other = home(modules, module, path)
            # Where the two paths part, one neighbour needs the other.
            for depth, (own, others) in enumerate(zip(module, other, strict=False), start=1):
                if own != others:
                    needs[module[:depth]].add(other[:depth])
                    break
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as cycle:
        yield f"{root} has a cycle: " + " <- ".join("::".join(module) for module in cycle.args[1])


if __name__ == "__main__":
    sys.exit("\n".join(fault for crate in CRATES for fault in faults(Path(crate))) or None)
