"""Make the fixtures of a new release, in a folder beside this script that is named for it.

usage: record.py PROGRAMS RELEASE

PROGRAMS is the folder with that release's dtcsim and fixture_recorder. The typed files are copied from the
latest release: add to them by hand what this one has gained.
"""
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import abi

HERE = Path(__file__).resolve().parent


def record_dtcsim(dtcsim: Path, folder: Path) -> None:
    # A store notes its scenario's whole path. This one leads to whichever folder its reader works in.
    scenario, store = "/proc/self/cwd/dig.toml", folder / "dtcsim.dtc"
    with tempfile.TemporaryDirectory() as out:
        for command in (["bake", scenario, "--area", "0,0,3,3"],
                        ["run", scenario, "--journal", "--out", out, "--picture-width", "64"]):
            subprocess.run([dtcsim, *command, "--store", store], cwd=folder / "typed", check=True)
        shutil.copy(Path(out, "report.json"), folder / "dtcsim.json")


def main(programs: Path, release: str) -> None:
    if (HERE / release).exists():
        sys.exit(f"{release} is recorded already, and a release's fixtures are never rewritten")
    latest = max(HERE.glob("*/typed"), key=lambda path: [int(part) for part in path.parent.name.split(".")])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, release)
        folder.mkdir()
        subprocess.run([programs / "fixture_recorder", folder], check=True)
        (folder / "abi.txt").write_text(abi.measure("cc", abi.c_headers()), encoding="utf-8")
        shutil.copytree(latest, folder / "typed")
        record_dtcsim(programs / "dtcsim", folder)
        shutil.copytree(folder, HERE / release)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
