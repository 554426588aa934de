"""Check that the C API calls every public function of the C++ headers, but those that a page excuses.

usage: parity.py NM ROOT PAGE LIBRARY...

It compares what the static libraries define with what the objects of the C API refer to. So it sees each
overload of a method, but no inline function. The page's table of what is only in C++ holds the excuses, as
names in backquotes in its first column. A class or a namespace stands for all that is in it.
"""
import re
import subprocess
import sys
from pathlib import Path

NAMESPACE = re.compile(r"^namespace (dtc[\w:]*) \{\n(.*?)(?=^namespace dtc|\Z)", re.S | re.M)
FUNCTION = re.compile(r"^(?!constexpr|inline)\w[^\n(={]*[ &*](\w+)\(", re.M)
CLASS = re.compile(r"^class (\w+) \{\n public:(.*?)^(?: private:|\})", re.S | re.M)


def public_names(root: Path) -> tuple[set[str], set[str]]:
    """The qualified names of the free functions and of the methods."""
    functions: set[str] = set()
    methods: set[str] = set()
    folders = ["services/*", "dtc", "adapters/*", "adapters/proxy/*"]
    for header in (path for folder in folders for path in root.glob(f"{folder}/include/dtc/**/*.hpp")):
        text = re.sub(r"//.*", "", header.read_text(encoding="utf-8"))
        for space, body in NAMESPACE.findall(text):
            functions |= {f"{space}::{name}" for name in FUNCTION.findall(body)}
            for owner, members in CLASS.findall(body):
                names = re.findall(r"^  \w[^\n(={]*[ &*](\w+)\(", members, re.M)
                methods |= {f"{space}::{owner}::{name}" for name in names if name != owner}
    return functions, methods


def symbols(nm: str, libraries: list[str]) -> tuple[set[str], set[str]]:
    """What the libraries define, and what their objects of the C API refer to."""
    listing = subprocess.check_output([nm, "--demangle", *libraries], text=True)
    defined: set[str] = set()
    used: set[str] = set()
    for member in re.sub(r"\[abi:\w+\]", "", listing).split("\n\n"):
        own = re.findall(r"^\w+ T (.*)", member, re.M)
        defined.update(own)
        if any(name.startswith(("dtc_", "dtc::capi::")) for name in own):
            used.update(re.findall(r"^ + U (.*)", member, re.M))
    return defined, used


def faults(nm: str, root: Path, page: Path, libraries: list[str]) -> list[str]:
    functions, methods = public_names(root)
    defined, used = symbols(nm, libraries)
    # A free function shares its name with internal overloads.
    used_names = {symbol.split("(")[0] for symbol in used}
    wanted = methods | (functions - used_names)
    missing = {symbol for symbol in defined - used if symbol.split("(")[0] in wanted}
    if not methods & used_names:
        return ["no public method was found in the libraries"]

    table = page.read_text(encoding="utf-8").split("| Only in C++ |")[1].split("\n\n")[0]
    excuses = [f"dtc::{name}" for cell in re.findall(r"^\|(.*?)\|", table, re.M)
               for name in re.findall(r"`(.*?)`", cell)]

    def covers(excuse: str, symbol: str) -> bool:
        return symbol.startswith((excuse + "(", excuse + "::"))

    found = [f"the C API lacks {symbol}" for symbol in sorted(missing)
             if not any(covers(excuse, symbol) for excuse in excuses)]
    return found + [f"{page} says that C lacks {excuse}, which it has" for excuse in excuses
                    if any(covers(excuse, symbol) for symbol in used)
                    and not any(covers(excuse, symbol) for symbol in missing)]


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])) or 0)
