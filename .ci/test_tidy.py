"""The lint cache skips only what is known to be clean."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FILES = {
    ".clang-tidy": "Checks: '-*,modernize-use-nullptr'\nHeaderFilterRegex: '.*'\n",
    "a.cpp": "#include <outer.hpp>\n",
    "include/outer.hpp": '#include "inner.hpp"\n',
    "include/inner.hpp": "int* p = nullptr;\n#ifdef OLD\nint* q = 0;\n#endif\n",
}


class Cache(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.assertEqual(self.lint("first", {}), (0, True))

    def lint(self, checkout: str, edits: dict[str, str], flags: str = "") -> tuple[int, bool]:
        """Gives the exit status, and whether clang-tidy ran."""
        root = self.folder / checkout
        command = f"c++ {flags} -I{root}/include -c {root}/a.cpp"
        entry = {"directory": str(root), "file": str(root / "a.cpp"), "command": command}
        for name, text in {**FILES, **edits, "build/compile_commands.json": json.dumps([entry])}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        result = subprocess.run(
            [sys.executable, str(Path(__file__).resolve().with_name("tidy.py")), "build"],
            cwd=root, env={**os.environ, "XDG_CACHE_HOME": str(self.folder)}, capture_output=True, text=True)
        return result.returncode, "1 of 1" in result.stdout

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
