"""The project's files that a source reads."""
import os
import re
from functools import cache
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


@cache
def text_of(file: Path) -> str:
    return file.read_text()


@cache
def included_by(file: Path, folders: tuple[Path, ...]) -> list[Path]:
    """Those of its includes that are beside it or in the folders, whatever the #ifs say."""
    found = []
    for name in INCLUDE.findall(text_of(file)):
        places = (os.path.normpath(f"{folder}/{name}") for folder in [file.parent, *folders])
        if place := next(filter(os.path.isfile, places), None):
            found.append(Path(place))
    return found


def inputs_of(source: Path, folders: tuple[Path, ...]) -> frozenset[Path]:
    """The source, and each header in the folders that it may include."""
    found, unread = {source}, [source]
    while unread:
        headers = set(included_by(unread.pop(), folders)) - found
        found |= headers
        unread += headers
    return frozenset(found)
