"""Run clang-tidy on the sources that have changed since their last clean result.

usage: tidy.py BUILD_FOLDER [FILE_OR_FOLDER...]        (from the project's root)

A clean result is remembered under a hash of the source, the project's headers that it includes, its flags,
.clang-tidy and the tool's version. The checkout's path is not in the hash, so clones share results.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-19"
INCLUDE = re.compile(rb'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


@dataclass
class Source:
    path: Path
    flags: list[str]

    def search_path(self, root: Path) -> list[Path]:
        """The project's own folders among those that the compiler searches."""
        named = [flag[2:] for flag in self.flags if flag.startswith("-I")]
        named += [folder for flag, folder in zip(self.flags, self.flags[1:]) if flag == "-isystem"]
        return [Path(folder) for folder in named if Path(folder).is_relative_to(root)]

    def inputs(self, root: Path) -> list[Path]:
        """The source, and each header of the project that it may include, whatever the #ifs say."""
        folders = self.search_path(root)
        found, unread = {self.path}, [self.path]
        while unread:
            file = unread.pop()
            for name in INCLUDE.findall(file.read_bytes()):
                places = (Path(os.path.normpath(f / name.decode())) for f in [file.parent, *folders])
                header = next((place for place in places if place.is_file()), None)
                if header and header not in found:
                    found.add(header)
                    unread.append(header)
        return sorted(found)

    def key(self, root: Path, version: bytes) -> str:
        settings = [folder / ".clang-tidy" for folder in self.path.parents if folder.is_relative_to(root)]
        digest = hashlib.sha256(version + shlex.join(self.flags).replace(str(root), "").encode())
        for file in self.inputs(root) + [file for file in settings if file.is_file()]:
            digest.update(os.path.relpath(file, root).encode() + hashlib.sha256(file.read_bytes()).digest())
        return digest.hexdigest()


def sources(root: Path, build: Path, wanted: list[Path]) -> list[Source]:
    """What the build compiles under the wanted paths, but for generated code."""
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        if not path.is_relative_to(build) and any(path.is_relative_to(place) for place in wanted or [root]):
            found[path] = Source(path, shlex.split(entry["command"]))
    return list(found.values())


def lint(source: Source, build: Path, record: Path) -> bool:
    command = [TIDY, "--quiet", "--warnings-as-errors=*", "-p", str(build), str(source.path)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        record.touch()
    findings = result.stdout + result.stderr if result.returncode else ""
    print(f"{TIDY} {os.path.relpath(source.path)}\n{findings}", end="", flush=True)
    return result.returncode == 0


def main(build: Path, wanted: list[Path]) -> int:
    root = Path.cwd()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dtc" / "tidy"
    cache.mkdir(parents=True, exist_ok=True)
    # The later lines name the processor.
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout.splitlines()[0]
    records = [(source, cache / source.key(root, version)) for source in sources(root, build, wanted)]
    if not records:
        sys.exit("The build compiles nothing there.")
    changed = [(source, record) for source, record in records if not record.exists()]
    print(f"{TIDY}: {len(changed)} of {len(records)} sources have changed", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda job: lint(job[0], build, job[1]), changed))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name).resolve() for name in sys.argv[2:]]))
