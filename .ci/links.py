"""Check that the relative links of the Markdown files resolve, and that the README's tables list every page.

usage: links.py ROOT
"""
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
CODE = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
TARGET = re.compile(r"\]\(([^)\s]+)[^)]*\)")
SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:")
NOT_OURS = {".git", "build", "node_modules", "out"}


def markdown_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_dir() and path.name not in NOT_OURS:
            yield from markdown_under(path)
        elif path.suffix == ".md":
            yield path


def prose_of(page: Path) -> str:
    """Its text with the blocks of code left blank, so that lines keep their numbers."""
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them: a heading that comes again gets a number."""
    headings = (TARGET.sub("", heading).strip().lower() for heading in HEADING.findall(prose_of(page)))
    counts = Counter(re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings)
    return {f"{name}-{i}" if i else name for name, count in counts.items() for i in range(count)}


def links_in(line: str) -> list[str]:
    return [link for link in TARGET.findall(CODE.sub("", line)) if not SCHEME.match(link)]


def target_of(page: Path, link: str) -> Path:
    name = unquote(link.partition("#")[0])
    return (page.parent / name).resolve() if name else page


def fault_in(root: Path, page: Path, link: str) -> str | None:
    target = target_of(page, link)
    anchor = unquote(link.partition("#")[2])
    if not target.is_relative_to(root):
        return "that is outside the project"
    if not target.exists():
        return "there is no such file"
    if anchor and target.suffix == ".md" and anchor not in anchors_of(target):
        return "there is no such heading"
    return None


def unlisted(root: Path) -> list[Path]:
    readme = root / "README.md"
    rows = (line for line in prose_of(readme).splitlines() if line.startswith("|"))
    listed = {target_of(readme, link) for row in rows for link in links_in(row.split("|")[1])}
    return [page for page in markdown_under(root / "docs") if page not in listed]


def faults(root: Path) -> list[str]:
    found = [f"{page.relative_to(root)}:{number}: links to {link}, but {fault}"
             for page in markdown_under(root)
             for number, line in enumerate(prose_of(page).splitlines(), 1)
             for link in links_in(line) if (fault := fault_in(root, page, link))]
    return found + [f"{page.relative_to(root)}: has no row in the README's tables" for page in unlisted(root)]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or 0)
