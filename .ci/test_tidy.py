"""The lint cache skips only what is known to be clean, and batches hide nothing."""
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from sources import sources
from tidy import FEW, TIDY, tidy, tidy_batch

HERE = Path(__file__).resolve().parent
FILES = {
    ".clang-tidy": "Checks: '-*,modernize-use-nullptr'\nHeaderFilterRegex: '.*'\n",
    "a.cpp": "#include <outer.hpp>\n",
    "include/outer.hpp": '#include "inner.hpp"\n',
    "include/inner.hpp": "int* p = nullptr;\n#ifdef OLD\nint* q = 0;\n#endif\n",
}


class Project(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, checkout: str, files: dict[str, str], flags: str = "") -> Path:
        root = self.folder / checkout
        entries = [{"file": f"{root}/{name}", "command": f"c++ {flags} -I{root}/include -c {root}/{name}"}
                   for name in files if name.endswith(".cpp")]
        for name, text in {**files, "build/compile_commands.json": json.dumps(entries)}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return root

    def run_in(self, root: Path) -> tuple[int, str]:
        result = subprocess.run([sys.executable, "-B", HERE / "tidy.py", "build"], cwd=root, text=True,
                                env={**os.environ, "XDG_CACHE_HOME": str(self.folder)}, capture_output=True)
        self.assertEqual(result.stderr, "")
        return result.returncode, result.stdout


class Cache(Project):
    def setUp(self) -> None:
        super().setUp()
        self.assertEqual(self.lint("first", {}), (0, True))

    def lint(self, checkout: str, edits: dict[str, str], flags: str = "") -> tuple[int, bool]:
        """Gives the exit status, and whether clang-tidy ran."""
        status, said = self.run_in(self.write(checkout, {**FILES, **edits}, flags))
        return status, "1 of 1" in said

    def test_another_checkout_reuses_a_clean_result(self) -> None:
        self.assertEqual(self.lint("second", {}), (0, False))

    def test_a_fault_in_a_nested_header_fails_every_time(self) -> None:
        for _ in range(2):
            self.assertEqual(self.lint("first", {"include/inner.hpp": "int* p = 0;\n"}), (1, True))

    def test_new_flags_are_linted_anew(self) -> None:
        self.assertEqual(self.lint("first", {}, "-DOLD"), (1, True))

    def test_new_checks_are_run(self) -> None:
        checks = "Checks: '-*,misc-definitions-in-headers'\nHeaderFilterRegex: '.*'\n"
        self.assertEqual(self.lint("first", {".clang-tidy": checks}), (1, True))

    def test_the_precompiled_header_does_not_hide_a_missing_include(self) -> None:
        edits = {"include/all.hpp": "struct Thing {};\n", "a.cpp": "Thing thing;\n"}
        self.assertEqual(self.lint("first", edits, "-iquote/build/precompiled -include all.hpp"), (1, True))


class Batches(Project):
    def lint(self, edits: dict[str, str]) -> tuple[int, str]:
        many = {f"s{i:02}.cpp": f"#include <h.hpp>\nint f{i}() {{ return {i}; }}\n" for i in range(FEW + 1)}
        files = {".clang-tidy": FILES[".clang-tidy"], "include/h.hpp": "#pragma once\n", **many, **edits}
        return self.run_in(self.write("first", files))

    def test_clean_sources_take_one_run_and_are_remembered_one_by_one(self) -> None:
        status, said = self.lint({})
        self.assertEqual((status, said.splitlines()[1:]), (0, [f"{TIDY} s00.cpp and 30 more"]))
        self.assertIn(": 1 of 31", self.lint({"s07.cpp": "int g();\n"})[1])

    def test_the_sources_in_a_unit_of_the_build_are_linted(self) -> None:
        root = self.write("first", {"build/units/a.cpp": '#include "a.cc"\n#include "b.cc"\n'})
        self.assertEqual([source.path.name for source in sources(root, root / "build", [])], ["a.cc", "b.cc"])

    def test_a_fault_is_reported_at_its_own_line_every_time(self) -> None:
        for changed in ["31 of 31", "1 of 31"]:
            status, said = self.lint({"s07.cpp": "\nint* p = 0;\n"})
            self.assertEqual(status, 1)
            self.assertIn(f": {changed}", said)
            self.assertIn("s07.cpp:2:10: error: use nullptr", said)

    def test_a_fault_in_a_header_is_reported_once_and_clears_none_of_its_users(self) -> None:
        for _ in range(2):
            status, said = self.lint({"include/h.hpp": "#pragma once\nint* p = 0;\n"})
            self.assertEqual((status, said.count("h.hpp:2:10: error")), (1, 1))
            self.assertIn("31 of 31", said)

    def test_sources_with_one_private_name_are_kept_apart(self) -> None:
        private = "namespace {\nint size = 1;\n}  // namespace\n"
        status, said = self.lint({"s03.cpp": private, "s09.cpp": private})
        self.assertEqual(status, 0)
        self.assertCountEqual(said.splitlines()[1:], [f"{TIDY} s00.cpp and 29 more", f"{TIDY} s09.cpp"])

    def test_a_clash_that_the_text_hides_splits_the_batch_and_hides_no_fault(self) -> None:
        hidden = "  static int size = 1;\n"
        status, said = self.lint({"s03.cpp": hidden, "s09.cpp": hidden, "s20.cpp": "int* p = 0;\n"})
        self.assertIn("must be split", said)
        self.assertEqual((status, re.findall(r"(\w+\.cpp):\d+:\d+: error", said)), (1, ["s20.cpp"]))

    def test_every_check_finds_in_a_batch_what_it_finds_alone(self) -> None:
        faults = (HERE / "faults.txt").read_text()
        standard = "".join(f"#include <{name}>\n"
                           for name in ["algorithm", "map", "memory", "numeric", "set", "string", "vector"])
        root = self.write("first", {
            ".clang-tidy": (HERE.parent / ".clang-tidy").read_text(),
            "include/dtc/h.hpp": f"#pragma once\nnamespace header {{\n{faults}}}\n",
            "a.cpp": "int first();\n",
            "b.cpp": f"{standard}#include <dtc/h.hpp>\nnamespace source {{\n{faults}}}\n",
        }, "-std=c++20 -Wall")
        batch = sources(root, root / "build", [])
        alone = tidy(batch[1].path, batch[1].compiler, batch[1].flags)
        self.assertEqual(tidy_batch(batch).findings, alone.findings)

        listed = subprocess.check_output([TIDY, "--list-checks"], cwd=root, text=True).split()[2:]
        checks = {check for check in listed if not check.startswith("clang-analyzer")}
        in_header = {check for file, check in alone.findings if file.name == "h.hpp"}
        in_source = {check for file, check in alone.findings if file.name == "b.cpp"}
        self.assertEqual(checks - in_header, set())
        self.assertEqual(checks - in_source, {"misc-definitions-in-headers"})
        self.assertLessEqual({"clang-analyzer-core.NullDereference", "clang-analyzer-deadcode.DeadStores",
                              "clang-diagnostic-unused-const-variable", "clang-diagnostic-unused-function"},
                             in_source)
