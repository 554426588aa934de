"""The sources that a build compiles: their flags, and the files that each reads."""
import hashlib
import json
import re
import shlex
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "dtc/cmake/unity"))
from includes import INCLUDE, inputs_of, text_of  # noqa: E402

# The precompiled header would hide a missing include, and -Werror would stop the analyzer at a warning.
UNWANTED = re.compile(r"\0(-[oc]\0[^\0]+|-iquote[^\0]+/precompiled\0-include\0[^\0]+|-Werror)(?=\0|$)")


@dataclass(eq=False)
class Source:
    root: Path
    path: Path
    compiler: str
    # Each -isystem is joined to its folder.
    flags: list[str]

    @cached_property
    def inputs(self) -> frozenset[Path]:
        named = (Path(match[2]) for flag in self.flags if (match := re.fullmatch("-(I|isystem)(.+)", flag)))
        return inputs_of(self.path, tuple(folder for folder in named if folder.is_relative_to(self.root)))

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
        words = "\0".join(shlex.split(entry["command"]))
        compiler, *flags = UNWANTED.sub("", words).replace("-isystem\0", "-isystem").split("\0")
        file = Path(entry["file"])
        is_unit = file.is_relative_to(build / "units")
        for path in [root / name for name in INCLUDE.findall(text_of(file))] if is_unit else [file]:
            if not path.is_relative_to(build) and any(map(path.is_relative_to, wanted or [root])):
                found[path] = Source(root, path, compiler, flags)
    return [found[path] for path in sorted(found)]
