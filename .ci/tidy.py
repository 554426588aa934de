"""Run clang-tidy on the sources that have changed since their last clean result.

usage: tidy.py BUILD_FOLDER [FILE_OR_FOLDER...]        (from the project's root)

A clean result is remembered under a hash of the source, the project's headers that it includes, its flags,
.clang-tidy and the tool's version. The checkout's path is not in the hash, so clones share results.

Most of clang-tidy's time goes to the same system headers, so many changed sources are linted in batches.
A batch can only clear a source: a finding is confirmed and reported on the source alone.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from batches import batches, join
from sources import Source, sources

TIDY = "clang-tidy-19"
# Up to this many are linted one by one, since in a batch one source's include may serve the next.
FEW = 30
FINDING = re.compile(r"^(.+?):(\d+):\d+: error: .*\[([\w.-]+)[^[]*\]$", re.MULTILINE)


@dataclass
class Result:
    status: int
    output: str
    # Each is a file and the name of a check.
    findings: set[tuple[Path, str]]

    def files(self) -> set[Path]:
        return {file for file, _ in self.findings}

    def is_complete(self) -> bool:
        """Whether every check saw all of the code."""
        return self.status in (0, 1) and "[clang-diagnostic-error]" not in self.output


def tidy(file: Path, compiler: str, flags: list[str], owners: list[Path] | None = None) -> Result:
    """`owners` has the source of each line, if the file is a batch."""
    language = ["--driver-mode=g++"] if "++" in Path(compiler).name else []
    done = subprocess.run([TIDY, "--quiet", "--warnings-as-errors=*", file, "--", *language, *flags],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    findings = {(owners[int(line) - 1] if owners and Path(name) == file else Path(os.path.normpath(name)),
                 check) for name, line, check in FINDING.findall(done.stdout)}
    return Result(done.returncode, done.stdout, findings)


def tidy_batch(batch: list[Source]) -> Result:
    text, owners = join(batch)
    flags = list(dict.fromkeys(flag for source in batch for flag in source.flags))
    # By default the analyzer skips a function that it has followed a call into.
    flags += ["-Xclang", "-analyzer-inlining-mode=all", "-ferror-limit=0"]
    with tempfile.TemporaryDirectory(prefix="dtc-tidy-") as folder:
        shutil.copy(batch[0].settings[0], folder)
        joined = Path(folder) / f"batch{batch[0].path.suffix}"
        joined.write_text(text)
        return tidy(joined, batch[0].compiler, flags, owners)


class Linter:
    def __init__(self, records: dict[Source, Path]) -> None:
        self.records = records
        self.faulty: set[Path] = set()

    def alone(self, source: Source) -> None:
        result = tidy(source.path, source.compiler, source.flags)
        said = result.output if result.status else ""
        print(f"{TIDY} {os.path.relpath(source.path)}\n{said}", end="", flush=True)
        self.faulty |= result.files()
        if result.status == 0:
            self.records[source].touch()

    def together(self, batch: list[Source]) -> None:
        if len(batch) == 1:
            return self.alone(batch[0])
        result = tidy_batch(batch)
        files = result.files()
        suspects = [source for source in batch if source.inputs & files]
        rest = [source for source in batch if source not in suspects]
        explained = bool(files) and files <= set().union(*(source.inputs for source in suspects))
        trusted = result.status == 0 or explained and result.is_complete()
        print(f"{TIDY} {os.path.relpath(batch[0].path)} and {len(batch) - 1} more"
              f"{'' if trusted else ', which must be split'}\n", end="", flush=True)
        if not trusted:
            half = len(batch) // 2
            for part in [rest, suspects] if rest and suspects else [batch[:half], batch[half:]]:
                self.together(part)
            return
        for source in rest:
            self.records[source].touch()
        for source in suspects:
            # A header's fault is reported once. Its other users have no clean result until it is mended.
            if not source.inputs & files <= self.faulty:
                self.alone(source)


def main(build: Path, wanted: list[Path]) -> int:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dtc" / "tidy"
    cache.mkdir(parents=True, exist_ok=True)
    # The later lines name the processor.
    version = subprocess.check_output([TIDY, "--version"], text=True).splitlines()[0]
    records = {source: cache / source.key(version) for source in sources(Path.cwd(), build, wanted)}
    if not records:
        sys.exit("The build compiles nothing there.")
    changed = [source for source, record in records.items() if not record.exists()]
    print(f"{TIDY}: {len(changed)} of {len(records)} sources have changed", flush=True)
    jobs = batches(changed) if len(changed) > FEW else [[source] for source in changed]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(Linter(records).together, sorted(jobs, key=len, reverse=True)))
    return 0 if all(record.exists() for record in records.values()) else 1


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name).resolve() for name in sys.argv[2:]]))
