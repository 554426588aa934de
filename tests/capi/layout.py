"""Compile a header as strict C99, and check its structs and constants against their record.

usage: layout.py C_COMPILER HEADER [--write]

Hosts that are already built depend on every line of a record. After adding a struct, a constant, or a field
at the end of a struct that starts with `size`, record that with --write, which refuses any other change.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "capi/include"
# Padding could not be told from a new field.
FLAGS = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wpadded", "-Wstrict-prototypes", "-Werror"]


def field_names(body: str) -> list[str]:
    body = re.sub(r"\(\*(\w+)\)\([^)]*\)", r"\1", body)
    return re.findall(r"(\w+)(?:\[\w+\])?\s*[,;]", body)


def record_of(header: str) -> Path:
    return Path(__file__).with_name("layout.txt" if header == "dtc.h" else f"{header[:-2]}_layout.txt")


def parts_of(header: Path) -> list[Path]:
    """The header, and those that it includes which have no record of their own."""
    names = re.findall(r"#include <dtc/(\w+\.h)>", header.read_text(encoding="utf-8"))
    return [header, *(header.with_name(name) for name in names if not record_of(name).exists())]


def printing_program(header: Path) -> str:
    text = "".join(part.read_text(encoding="utf-8") for part in parts_of(header))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    if re.search(r"\binline\b|\)\s*\{|#define \w+\(", text):
        sys.exit(f"{header.name} has a function's body or a macro with arguments, out of a binding's reach")
    lines = [f'#include "{header.resolve()}"', "#include <stdio.h>", "int main(void) {"]
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, flags=re.DOTALL):
        lines.append(f'printf("{name}:");')
        lines += [f'printf(" %zu {field}", offsetof({name}, {field}));' for field in field_names(body)]
        lines.append(f'printf(" %zu\\n", sizeof({name}));')
    for body in re.findall(r"enum \{(.*?)\}", text, flags=re.DOTALL):
        lines += [f'printf("{name}: %d\\n", {name});' for name in re.findall(r"DTC_\w+", body)]
    return "\n".join([*lines, "}\n"])


def measure(compiler: str, header: Path) -> str:
    """A line for each struct, with each field between its offset and its end, and for each constant."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "layout.c"), Path(folder, "layout")
        source.write_text(printing_program(header), encoding="utf-8")
        folders = [f"-I{INCLUDE}", f"-I{header.parents[1]}"]
        subprocess.run([compiler, *FLAGS, *folders, "-fsyntax-only", *parts_of(header)], check=True)
        subprocess.run([compiler, *FLAGS, *folders, source, "-o", program], check=True)
        return subprocess.run([program], check=True, capture_output=True, text=True).stdout


def breaks(recorded: str, found: str) -> list[str]:
    """The recorded lines that no longer hold."""
    now = {line.split(":")[0]: line for line in found.splitlines()}

    def holds(line: str) -> bool:
        new = now.get(line.split(":")[0], "")
        if line.startswith("dtc_modifier_pose:"):  # It grows as its pose does.
            return new.split()[:-1] == line.split()[:-1]
        return new == line or (": 0 size " in line and new.startswith(line + " "))

    return [line for line in recorded.splitlines() if not holds(line)]


def main(compiler: str, header: Path, write: bool) -> None:
    record = record_of(header.name)
    recorded, found = record.read_text(encoding="utf-8"), measure(compiler, header)
    if broken := breaks(recorded, found):
        sys.exit("\n".join([f"{header.name} would break hosts that were built with:", *broken]))
    if write:
        record.write_text(found, encoding="utf-8")
    elif found != recorded:
        sys.exit(f"{header.name} has grown: record that with --write")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--write"]):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), len(sys.argv) == 4)
