"""Check that every #include keeps to the layers in docs/architecture.md, and no type is defined twice.

usage: layers.py ROOT
"""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# From the bottom up. A file is in the first row whose folder holds it.
ROWS = ["proto", "services/base", "services/ground", "services", "dtc", "capi", "adapters", "samples"]
# Our own hosts, which may use the other adapters.
HOSTS = {"adapters/scenario", "adapters/viewer", "adapters/cli"}
# A second backend, which is no host.
BACKEND = "adapters/proxy"
# The public headers that may show a third party's types, and whose.
OPT_IN = {"services/base/include/dtc/eigen.hpp": "Eigen/"}
C_HEADERS = {"stdbool.h", "stddef.h", "stdint.h"}

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)[>"]')
TYPE = re.compile(r"^(?:struct|class|enum class) (?:alignas\(\w+\) )?([\w:]+)[^;<\n]*\{", re.MULTILINE)
SUFFIXES = {".c", ".cpp", ".h", ".hpp"}


def row_of(path: str) -> int | None:
    return next((row for row, folder in enumerate(ROWS) if path.startswith(folder + "/")), None)


def part_of(path: str) -> str:
    """The service or adapter that holds the file, or else its top folder."""
    folders = path.split("/")
    return "/".join(folders[:2]) if folders[0] in ("services", "adapters") else folders[0]


def is_public(path: str) -> bool:
    return "include" in path.split("/")[:-1]


def is_standard(name: str) -> bool:
    return re.fullmatch(r"[a-z_]+", name) is not None or name in C_HEADERS


class Tree:
    """The project's sources, by their paths from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = {
            path.relative_to(root).as_posix()
            for folder in [*ROWS, "tests"]
            for path in (root / folder).rglob("*")
            if path.suffix in SUFFIXES
        }
        self.public = {path.split("/include/", 1)[1]: path for path in self.files if is_public(path)}

    def includes(self, path: str) -> Iterator[tuple[int, str]]:
        for number, line in enumerate((self.root / path).read_text(encoding="utf-8").splitlines(), 1):
            if match := INCLUDE.match(line):
                yield number, match[2]

    def resolve(self, path: str, name: str) -> str | None:
        """Our file that `path` means by `name`, if it is ours."""
        if name.endswith(".pb.h"):
            return "proto/" + PurePosixPath(name).name
        beside = Path(os.path.normpath(PurePosixPath(path).parent / name)).as_posix()
        return next((p for p in (beside, name) if p in self.files), self.public.get(name))


def fault_in_public(path: str, name: str, target: str | None) -> str | None:
    if target is None:
        allowed = is_standard(name) or (path in OPT_IN and name.startswith(OPT_IN[path]))
    else:
        allowed = is_public(target) and target not in OPT_IN
    return None if allowed else "a public header shows only standard headers and our own public ones"


def fault_between(path: str, target: str) -> str | None:
    row, target_row = row_of(path), row_of(target)
    part, target_part = part_of(path), part_of(target)
    if row is None:
        return None
    if target_row is None or target_row > row:
        return "a row uses only the rows below it"
    if path.startswith("dtc/facade/") and not is_public(target):
        if not target.startswith(("dtc/facade/", "services/base/")) and target.count("/") > 1:
            return "the facade includes no internals but those of services/base"
        if target_part == "proto":
            return "the facade does not know the schema"
    if part == target_part:
        return None
    if target_row == row and ROWS[row] == "services":
        return "no service includes another, but for ground and base"
    if target_row == row and part not in HOSTS:
        return "an adapter for an outside system includes no other adapter"
    in_core = target_part == "dtc" or (target_part.startswith("services/") and target_part != "services/base")
    if row > ROWS.index("dtc") and part != BACKEND and in_core and not is_public(target):
        return "a host uses only the core's public headers, and services/base"
    return None


def twice_defined(tree: Tree) -> list[str]:
    """The core's headers share one namespace, where two types of one name would link as one."""
    first: dict[str, str] = {}
    found = []
    for path in sorted(path for path in tree.files if path.startswith(("services/", "dtc/"))):
        text = (tree.root / path).read_text(encoding="utf-8") if path.endswith(".hpp") else ""
        for name in TYPE.findall(text):
            if first.setdefault(name, path) != path:
                found.append(f"{path}: defines {name}, and so does {first[name]}")
    return found


def faults(root: Path) -> list[str]:
    tree = Tree(root)
    found = twice_defined(tree)
    for path in sorted(tree.files):
        for line, name in tree.includes(path):
            target = tree.resolve(path, name)
            fault = fault_between(path, target) if target else None
            if not fault and is_public(path):
                fault = fault_in_public(path, name, target)
            if fault:
                found.append(f"{path}:{line}: includes {name}, but {fault}")
    return found


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
