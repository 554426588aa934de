"""The check of links passes those that resolve, and names the rest."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TREE = {
    "README.md": "| Page | Holds |\n|---|---|\n| [Soil](docs/soil.md) | |\n| [Sea](docs/sea.md) | |\n",
    "docs/sea.md": "# The sea\n## A buoy's `spectra`\n## [[boat]] and [hull](soil.md)\n## Ice\n### Ice\n"
                   "```sh\n# A comment\n```\n",
    "docs/soil.md": "# Soil\n",
    "docs/images/a rut.png": "",
    "samples/hello.c": "",
}


def check(files: dict[str, str]) -> tuple[int, str]:
    """The status and the messages of the check, on the tree with these files put in."""
    with tempfile.TemporaryDirectory() as root:
        for name, text in (TREE | files).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        script = Path(__file__).with_name("links.py")
        done = subprocess.run([sys.executable, str(script), root], capture_output=True, text=True)
        return done.returncode, done.stderr.strip()


class Links(unittest.TestCase):
    def test_links_that_resolve_pass(self) -> None:
        text = """# Soil
[a](sea.md) [b](#soil) [c](sea.md#a-buoys-spectra) [d](sea.md#boat-and-hull) [e](sea.md#ice-1)
[f](../samples) [`g`](../samples/hello.c#L3) ![h](images/a%20rut.png "A rut") [i](https://example.org/a.md)
"""
        self.assertEqual(check({"docs/soil.md": text}), (0, ""))

    def test_a_broken_link_is_named_with_its_line(self) -> None:
        for link, fault in [
            ("snow.md", "there is no such file"),
            ("images/crater.png", "there is no such file"),
            ("#ice", "there is no such heading"),
            ("sea.md#soil", "there is no such heading"),
            ("sea.md#ice-2", "there is no such heading"),
            ("sea.md#a-comment", "there is no such heading"),
            ("../..", "that is outside the project"),
        ]:
            with self.subTest(link):
                self.assertEqual(check({"docs/soil.md": f"```\n```\n[two\nlines]({link})\n"}),
                                 (1, f"docs/soil.md:4: links to {link}, but {fault}"))

    def test_code_holds_no_links(self) -> None:
        self.assertEqual(check({"docs/soil.md": "`[](int)`\n```cpp\n[](double) {}\n```\n"}), (0, ""))

    def test_markdown_is_checked_wherever_it_is_ours(self) -> None:
        self.assertEqual(check({"samples/a.md": "[a](b.md)", "adapters/node_modules/a.md": "[a](b.md)"}),
                         (1, "samples/a.md:1: links to b.md, but there is no such file"))

    def test_a_page_needs_a_row_of_its_own(self) -> None:
        readme = TREE["README.md"] + "| Ice | [Snow](docs/more/snow.md) |\n\nSee [snow](docs/more/snow.md).\n"
        self.assertEqual(check({"README.md": readme, "docs/more/snow.md": ""}),
                         (1, "docs/more/snow.md: has no row in the README's tables"))


if __name__ == "__main__":
    unittest.main()
