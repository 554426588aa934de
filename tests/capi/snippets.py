"""Check that each C or Python snippet of the pages is a piece of a sample, which the build compiles and runs.

usage: snippets.py SAMPLES_FOLDER PAGE...
"""
import re
import sys
from pathlib import Path


def words(text: str) -> str:
    return " ".join(text.split())


def faults(samples: Path, page: Path) -> list[str]:
    files = [file for file in samples.rglob("*") if file.suffix in (".c", ".py")]
    sources = [words(file.read_text(encoding="utf-8")) for file in files]
    snippets = re.findall(r"^```(?:c|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.M)
    if not snippets:
        return [f"{page} has no snippet"]
    strays = [snippet for snippet in snippets if not any(words(snippet) in source for source in sources)]
    return [f"{page} shows this, which no sample holds:\n{snippet}" for snippet in strays]


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    found = [fault for page in sys.argv[2:] for fault in faults(Path(sys.argv[1]), Path(page))]
    sys.exit("\n".join(found) or 0)
