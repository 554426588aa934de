"""Run the benchmarks, and print each figure beside its baseline.

usage: report.py FOLDER_OF_PROGRAMS [--record] [PATTERN]

Only benchmarks whose names match the pattern are run. With --record, their figures become the baselines.
"""
import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

Figure = tuple[str, str, float]  # The benchmark, what was measured, and its value.
Table = dict[tuple[str, str], list[str]]

BASELINES = Path(__file__).with_name("baselines.tsv")
RIVALS = Path(__file__).with_name("rivals.tsv")

# The fields of Google Benchmark's output that are no counters.
BOOKKEEPING = {"name", "family_index", "per_family_instance_index", "run_name", "run_type", "repetitions",
               "repetition_index", "threads", "iterations", "real_time", "cpu_time", "time_unit", "label"}
# Kind, wheels, steps and heading.
ROLLS = [("wheel", 1, 4000, 0), ("wheel", 1, 4000, 30), ("wheel", 1, 4000, 45), ("wheel", 4, 2000, 30),
         ("wheel", 4000, 80, 30), ("snow", 1, 4000, 30), ("snow", 4, 2000, 30)]
# Programs that print their own figures, by the start of those benchmarks' names.
PROGRAMS = {"triangles": ["dtc_count", "triangles"], "proxy": ["proxy_bench"], "nats": ["nats_bench"],
            "exercise/100": ["dtc_exercise", "vehicles=100", "rows=1"],
            "exercise/1000": ["dtc_exercise", "vehicles=1000", "rows=1"],
            "exercise/10000": ["dtc_exercise", "vehicles=10000", "seconds=5", "rows=1"]}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def timed(folder: Path, pattern: str) -> Iterator[Figure]:
    program = folder / "dtc_bench"
    for name in output_of(program, "--benchmark_list_tests").split():
        short = re.sub(r"/(iterations:\d+|manual_time|real_time)", "", name)
        if not re.search(pattern, short):
            continue
        found = output_of(program, f"--benchmark_filter=^{name}$", "--benchmark_format=json")
        [run] = json.loads(found)["benchmarks"]
        if run.get("error_occurred"):
            print(f"{short}: {run['error_message']}")
            continue
        yield short, run["time_unit"], run["real_time" if name.endswith("_time") else "cpu_time"]
        yield from ((short, what, value) for what, value in run.items() if what not in BOOKKEEPING)


def instructions(function: str, *command: str | Path) -> float:
    """In the median call of the function."""
    with tempfile.TemporaryDirectory() as scratch:
        output_of("valgrind", "--quiet", "--tool=callgrind", f"--toggle-collect={function}",
                  f"--dump-after={function}", f"--callgrind-out-file={scratch}/counts", *command)
        dumps = "".join(dump.read_text() for dump in Path(scratch).glob("counts.*"))
    return statistics.median_high(map(float, re.findall(r"^totals: (\d+)", dumps, re.MULTILINE)))


def counted(folder: Path, pattern: str) -> Iterator[Figure]:
    program = folder / "dtc_count"
    for kind, wheels, steps, heading in ROLLS:
        if re.search(pattern, name := f"count/{kind}/{wheels}/heading:{heading}"):
            total = instructions("counted_steps", program, kind, *map(str, (wheels, steps, heading)))
            yield name, "instructions", total / wheels / steps
    for mesh in ["crater", "ruts", "growing-ruts"]:
        if re.search(pattern, name := f"count/{mesh}"):
            yield name, "instructions", instructions("counted_mesh", program, mesh)


def printed(folder: Path, pattern: str) -> Iterator[Figure]:
    for name, (program, *arguments) in PROGRAMS.items():
        if not re.search(pattern, name):
            continue
        done = subprocess.run([folder / program, *arguments], stdout=subprocess.PIPE, text=True)
        for benchmark, what, value in re.findall(r"^figure\t(.*)\t(.*)\t(.*)$", done.stdout, re.MULTILINE):
            yield benchmark, what, float(value)
        if done.returncode != 0:
            print(f"{name} has failed.")


def read(path: Path) -> tuple[str, Table]:
    """Its comments, and its rows by their first two columns."""
    lines = path.read_text().splitlines(keepends=True)
    rows = [line.rstrip("\n").split("\t") for line in lines if not line.startswith("#")]
    return "".join(line for line in lines if line.startswith("#")), {(a, b): rest for a, b, *rest in rows}


def spelled(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def main(folder: Path, pattern: str, record: bool) -> int:
    comments, baselines = read(BASELINES)
    rivals = read(RIVALS)[1]
    print(f"{'Benchmark':42} {'Figure':22} {'Now':>12} {'Baseline':>12} {'Ratio':>6}  Rival or target")
    count = 0
    for source in (timed, counted, printed):
        for benchmark, what, value in source(folder, pattern):
            count += 1
            before = float(baselines[benchmark, what][0]) if (benchmark, what) in baselines else None
            baseline = "none" if before is None else spelled(before)
            ratio = f"{value / before:.2f}" if before else ""
            rival = "".join(rivals.get((benchmark, what), []))
            row = f"{benchmark:42} {what:22} {spelled(value):>12} {baseline:>12} {ratio:>6}  {rival}"
            print(row.rstrip(), flush=True)
            baselines[benchmark, what] = [f"{value:.4g}"]
    if count == 0:
        sys.exit(f"No benchmark that matches '{pattern}' has given a figure.")
    if record:
        rows = ("\t".join([*key, *values]) + "\n" for key, values in sorted(baselines.items()))
        BASELINES.write_text(comments + "".join(rows))
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--record", action="store_true")
    given = parser.parse_intermixed_args()
    sys.exit(main(given.folder, given.pattern, given.record))
