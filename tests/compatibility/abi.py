"""Hold the C headers to the ABI that each release recorded.

usage: abi.py C_COMPILER RECORD...

A record has a section for each header, and in it a line for each thing that the header declares. Offsets and
sizes are for 64-bit processors.
"""
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Padding could not be told from a new field.
FLAGS = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wpadded", "-Wstrict-prototypes", "-Werror"]
# It has no `size` of its own, and grows as the pose at its end does.
ENDS_IN_SIZED = {"dtc_modifier_pose"}

Abi = dict[str, dict[str, str]]  # By header, and then by kind and name.
Fact = tuple[str, str, str]  # Its kind and name, a format for printf, and the C expression for that, if any.


def c_headers() -> list[Path]:
    return sorted([*ROOT.glob("capi/include/dtc/*.h"), *ROOT.glob("adapters/**/include/dtc/*.h")])


def split(declaration: str) -> tuple[str, str]:
    """The name that is declared, and its type without the names of any parameters."""
    if call := re.fullmatch(r"([^(]*?) ?(?:\(\*(\w+)\)|(\w+))\((.*)\)", declaration):
        result, pointer, function, parameters = call.groups()
        each = re.split(r", (?![^(]*\))", parameters)
        types = "void" if parameters == "void" else ", ".join(split(parameter)[1] for parameter in each)
        return pointer or function, f"{result} {'(*)' if pointer else ''}({types})"
    if plain := re.fullmatch(r"([\w *]+?) ?\b(\w+)((?:\[\w*\])*)", declaration):
        return plain[2], plain[1] + plain[3]
    raise ValueError(f"cannot read the declaration '{declaration}'")


def fields_in(body: str) -> Iterator[tuple[str, str]]:
    for declaration in filter(None, map(str.strip, body.split(";"))):
        first, *others = [declaration] if "(" in declaration else declaration.split(", ")
        name, kind = split(first)
        yield name, kind
        yield from (split(f"{kind.split('[')[0].rstrip('*')} {other}") for other in others)


def facts_in_statement(statement: str) -> Iterator[Fact]:
    if struct := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", statement):
        name = struct[1]
        yield f"struct {name}", "%zu", f"sizeof({name})"
        for field, kind in fields_in(struct[2]):
            yield f"field {name}.{field}", f"%zu {kind}", f"offsetof({name}, {field})"
    elif enum := re.fullmatch(r"enum \{(.*)\}", statement):
        for name in re.findall(r"(?:^|,) ?(\w+)", enum[1]):
            yield f"constant {name}", "%d", name
    else:
        name, kind = split(statement.removeprefix("typedef "))
        yield f"{'type' if statement.startswith('typedef ') else 'function'} {name}", kind, ""


def facts_in(header: Path) -> Iterator[Fact]:
    text = re.sub(r"/\*.*?\*/", "", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    if re.search(r"\binline\b|\)\s*\{|#define \w+\(", text):
        raise ValueError(f"{header.name} has a function's body or a macro with arguments, "
                         "out of a binding's reach")
    for name in re.findall(r"#include <dtc/(\S+)>", text):
        yield f"include {name}", "yes", ""
    for name, value in re.findall(r"#define (\w+) +(\S.*)", text):
        yield f"macro {name}", "of the release" if name.startswith("DTC_VERSION_") else value.strip(), ""
    code = " ".join(re.sub(r"#.*", "", text).split()).replace("( ", "(")
    for statement in re.findall(r"(?:[^;{]|\{[^}]*\})+", code):
        yield from facts_in_statement(statement.strip())


def parse(record: str) -> Abi:
    parts = re.split(r"^\[(.+)\]\n", record, flags=re.MULTILINE)
    return {header: dict(line.split(": ", 1) for line in lines.splitlines())
            for header, lines in zip(parts[1::2], parts[2::2])}


def measure(compiler: str, headers: list[Path]) -> str:
    """The record of these headers, each of which must compile alone as strict C99."""
    lines = [*(f"#include <dtc/{header.name}>" for header in headers), "#include <stddef.h>",
             "#include <stdio.h>", "int main(void) {"]
    for header in headers:
        lines.append(f'puts("[{header.name}]");')
        lines += [f'printf("{key}: {form}\\n"{value and ", "}{value});'
                  for key, form, value in facts_in(header)]
    command = [compiler, *FLAGS, *{f"-I{header.parents[1]}" for header in headers}]
    # A header of macros alone is an empty unit, which C forbids.
    subprocess.run([*command, "-include", "stddef.h", "-fsyntax-only", *headers], check=True)
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "abi.c"), Path(folder, "abi")
        source.write_text("\n".join([*lines, "}\n"]), encoding="utf-8")
        subprocess.run([*command, source, "-o", program], check=True)
        return subprocess.run([program], check=True, capture_output=True, text=True).stdout


def seen_through(header: str, abi: Abi) -> dict[str, str]:
    """All that a program gets by including the header, so that a declaration may move to one below it."""
    seen, unread = {}, [header]
    while unread:
        for key, value in abi.get(unread.pop(), {}).items():
            if key.startswith("include ") and key not in seen:
                unread.append(key.removeprefix("include "))
            seen[key] = value
    return seen


def may_grow(struct: str, recorded: dict[str, str]) -> bool:
    return struct in ENDS_IN_SIZED or recorded.get(f"field {struct}.size", "").startswith("0 ")


def breaks(recorded: Abi, found: Abi) -> Iterator[str]:
    """What would stop a host that was built with the recorded headers."""
    for header, facts in recorded.items():
        if header not in found:
            yield f"{header} is gone"
            continue
        now = seen_through(header, found)
        for key, value in facts.items():
            kind, name = key.split()
            if key not in now:
                yield f"{header}: {key} is gone"
            elif now[key] != value and not (kind == "struct" and may_grow(name, facts)):
                yield f"{header}: {key} was '{value}', and is '{now[key]}'"


def main(compiler: str, records: list[Path]) -> None:
    found = parse(measure(compiler, c_headers()))
    if broken := [f"{record.parent.name}: {line}" for record in records
                  for line in breaks(parse(record.read_text(encoding="utf-8")), found)]:
        sys.exit("\n".join(["Hosts that were built with these releases would break:", *broken]))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], [Path(name) for name in sys.argv[2:]])
