"""The sources that a build compiles: their flags, and the files that each reads."""
import hashlib
import json
import os
import re
import shlex
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)
# The precompiled header would hide a missing include, and -Werror would stop the analyzer at a warning.
UNWANTED = re.compile(r"\0(-[oc]\0[^\0]+|-iquote[^\0]+/precompiled\0-include\0[^\0]+|-Werror)(?=\0|$)")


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


@dataclass(eq=False)
class Source:
    root: Path
    path: Path
    compiler: str
    # Each -isystem is joined to its folder.
    flags: list[str]

    @cached_property
    def inputs(self) -> set[Path]:
        """The source, and each header of the project that it may include."""
        named = (Path(match[2]) for flag in self.flags if (match := re.fullmatch("-(I|isystem)(.+)", flag)))
        folders = tuple(folder for folder in named if folder.is_relative_to(self.root))
        found, unread = {self.path}, [self.path]
        while unread:
            headers = set(included_by(unread.pop(), folders)) - found
            found |= headers
            unread += headers
        return found

    @cached_property
    def settings(self) -> list[Path]:
        """The files that configure clang-tidy for it, the nearest first."""
        files = (folder / ".clang-tidy" for folder in self.path.parents if folder.is_relative_to(self.root))
        return [file for file in files if file.is_file()]

    def key(self, version: str) -> str:
        digest = hashlib.sha256(" ".join([version, *self.flags]).replace(str(self.root), "").encode())
        for file in sorted(self.inputs) + self.settings:
            digest.update(f"\0{file.relative_to(self.root)}\0{text_of(file)}".encode())
        return digest.hexdigest()


def sources(root: Path, build: Path, wanted: list[Path]) -> list[Source]:
    """What the build compiles under the wanted paths, but for generated code."""
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if not path.is_relative_to(build) and any(path.is_relative_to(place) for place in wanted or [root]):
            words = "\0".join(shlex.split(entry["command"]))
            compiler, *flags = UNWANTED.sub("", words).replace("-isystem\0", "-isystem").split("\0")
            found[path] = Source(root, path, compiler, flags)
    return [found[path] for path in sorted(found)]
