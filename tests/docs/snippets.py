"""Check that each C, C++ or Python snippet of the manual is a piece of a sample or of a test.

usage: snippets.py ROOT
"""
import re
import sys
from pathlib import Path

SUFFIXES = {"c": {".c"}, "cpp": {".cpp", ".hpp"}, "python": {".py"}}


def words(text: str) -> str:
    return " ".join(text.split())


def faults(root: Path) -> list[str]:
    files = [file for folder in ("samples", "tests") for file in (root / folder).rglob("*")]
    sources = {language: [words(file.read_text(encoding="utf-8")) for file in files if file.suffix in own]
               for language, own in SUFFIXES.items()}
    snippets = [(page, language, code) for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]
                for language, code in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"),
                                                 re.DOTALL | re.MULTILINE) if language in sources]
    if not snippets:
        return ["the manual has no snippet"]
    return [f"{page} shows this, which no sample or test holds:\n{code}" for page, language, code in snippets
            if not any(words(code) in source for source in sources[language])]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
