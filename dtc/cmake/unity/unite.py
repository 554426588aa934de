"""Write the units of unity.cmake.

usage: unite.py ROOT FOLDER

FOLDER/targets has a line for each target: its name and its sources, parted by semicolons. For each unit this
writes FOLDER/FIRST_SOURCE, and prints a call of dtc_add_unit.
"""
import sys
from collections import Counter
from pathlib import Path

from clashes import groups
from includes import inputs_of

# More would save little, and make each edit slower to build.
LARGEST = 10
HEAD = """// Written by unite.py. If an edit makes two of these clash, configure again.
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
"""


def is_c_interface(source: Path) -> bool:
    """An adapter's stays apart from the rest, so that tests/capi/parity.py sees what it calls."""
    return source.parent.name == "c" or source.stem == "c_api"


def main(root: Path, folder: Path) -> None:
    targets = [line.split(";") for line in (folder / "targets").read_text().splitlines()]
    uses = Counter(name for _, *names in targets for name in names)
    folders = (root, *sorted(include for pattern in ["*", "services/*", "adapters/*", "adapters/*/*"]
                             for include in root.glob(f"{pattern}/include")))
    for target, *names in targets:
        # CMake keeps a source's properties by folder, and not by target.
        inputs = {Path(name): inputs_of(Path(name), folders) for name in sorted(names) if uses[name] == 1}
        sides = [{source: inputs[source] for source in inputs if is_c_interface(source) == wanted}
                 for wanted in (False, True)]
        for group in (group for side in sides for group in groups(side, LARGEST) if len(group) > 1):
            # With paths from the root, ccache serves every checkout.
            text = HEAD + "".join(f'#include "{source.relative_to(root)}"\n' for source in group)
            unit = folder / group[0].relative_to(root)
            if not unit.exists() or unit.read_text() != text:
                unit.parent.mkdir(parents=True, exist_ok=True)
                unit.write_text(text)
            print(f"dtc_add_unit({target}", *(f"[[{file}]]" for file in [unit, *group]), ")")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
