"""Today's dtcsim reads each release's typed files, and the store that its dtcsim wrote."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent


def dtcsim(folder: Path, command: str) -> str:
    done = subprocess.run([os.environ["DTCSIM"], *command.split()],
                          cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"dtcsim {command} failed in {folder.name}: {done.stderr}")
    return done.stdout


class Releases(unittest.TestCase):
    def copies(self) -> Iterator[tuple[Path, Path]]:
        """Each release's folder, and a copy of its typed files to work in."""
        releases = sorted(path.parent for path in HERE.glob("*/typed"))
        self.assertIn(HERE / "1.0", releases)
        for release in releases:
            with tempfile.TemporaryDirectory() as folder:
                yield release, shutil.copytree(release / "typed", Path(folder, release.name))

    def test_typed_files_mean_what_they_did(self) -> None:
        for release, folder in self.copies():
            for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
                output = dtcsim(folder, case["command"])
                for pattern, expected in case["prints"].items():
                    with self.subTest(case["why"], release=release.name, pattern=pattern):
                        found = re.findall(pattern, output)[0]
                        if isinstance(expected, str):
                            self.assertEqual(found, expected)
                        else:
                            self.assertTrue(expected[0] <= float(found) <= expected[1], found)

    def test_a_store_replays_by_its_note_and_plays_on_with_its_baked_terrain(self) -> None:
        for release, folder in self.copies():
            shutil.copy(release / "dtcsim.dtc", folder)
            recorded = json.loads((release / "dtcsim.json").read_text(encoding="utf-8"))
            dtcsim(folder, "replay dtcsim.dtc --out past --picture-width 64")
            report = json.loads((folder / "past/report.json").read_text(encoding="utf-8"))
            self.assertEqual(report["digests"], recorded["digests"])
            self.assertEqual(report["terrain"], recorded["terrain"])

            dtcsim(folder, "run dig.toml --store dtcsim.dtc --journal --out again --picture-width 64")
            report = json.loads((folder / "again/report.json").read_text(encoding="utf-8"))
            self.assertEqual(report["warnings"], [])
            self.assertLess(report["ground"]["lowest"], recorded["ground"]["lowest"] - 0.01)
            self.assertLessEqual(recorded.keys(), report.keys())
