"""Batches of sources that clang-tidy can read as one text."""
import re
from pathlib import Path

from sources import Source  # It also puts the other two on the path.
from clashes import groups
from includes import text_of

LARGEST = 40
# Flags that only add a place for headers, change the machine code, or name a path.
HARMLESS = re.compile(r'-I|-isystem|-O|-fPI|-D\w+="')


def kind(source: Source) -> tuple[object, ...]:
    flags = frozenset(flag for flag in source.flags if not HARMLESS.match(flag))
    # The internal headers of different parts may use one name for two things.
    folders = source.path.parent.relative_to(source.root).parts
    return source.compiler, flags, folders[:2 if "adapters" in folders else 1], *source.settings


def batches(sources: list[Source]) -> list[list[Source]]:
    kinds: dict[tuple[object, ...], dict[Path, Source]] = {}
    for source in sources:
        kinds.setdefault(kind(source), {})[source.path] = source
    return [[alike[path] for path in group] for alike in kinds.values()
            for group in groups({path: source.inputs for path, source in alike.items()}, LARGEST)]


def join(batch: list[Source]) -> tuple[str, list[Path]]:
    """One text, and the source of each of its lines. Some checks would pass over an included source."""
    lines = [(line, source.path) for source in batch for line in text_of(source.path).split("\n")]
    return "".join(f"{line}\n" for line, _ in lines), [path for _, path in lines]
