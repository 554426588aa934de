"""Which sources can be read as one text, so that the headers that they share are parsed once.

The test is textual, and relies on clang-format: what a namespace declares starts in the first column.
"""
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sources import INCLUDE, Source, text_of

LARGEST = 40
# Flags that only add a place for headers, change the machine code, or name a path.
HARMLESS = re.compile(r'-I|-isystem|-O|-fPI|-D\w+="')
COMMENT_OR_LITERAL = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|R"(\w*)\([\s\S]*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'""")
TYPE = re.compile(r"(?:struct|class|union|enum class|enum|using|concept) (\w+)(?![\w:])")
FUNCTION_OR_VARIABLE = re.compile(r"[\w:][^(=]*?[ *&](\w+)(\(|\[|\{| =|;|$)")
UNQUALIFIED = re.compile(r"(?<![\w.])(?<!->)(?<!::)([A-Za-z_]\w*)([(<]?)")


@dataclass
class Names:
    """What a file declares in its namespaces, and the unqualified names that it uses."""
    public_functions: set[str]
    private_functions: set[str]
    types_and_variables: set[str]
    used: set[str]
    called: set[str]

    def private(self) -> set[str]:
        return self.private_functions | self.types_and_variables

    def declared(self) -> set[str]:
        return self.public_functions | self.private()


@cache
def names_in(file: Path) -> Names:
    code = COMMENT_OR_LITERAL.sub("", text_of(file))
    uses = UNQUALIFIED.findall(code)
    names = Names(set(), set(), set(), {name for name, _ in uses}, {name for name, call in uses if call})
    anonymous = False
    for line in code.splitlines():
        line = re.sub(r"^template <.*?>( |$)|^\[\[\w+\]\] ", "", line)
        if line.startswith(("namespace ", "using namespace ")) or line == "}  ":
            anonymous = line == "namespace {" or anonymous and line != "}  "
        elif match := TYPE.match(line):
            names.types_and_variables.add(match[1])
        elif match := FUNCTION_OR_VARIABLE.match(re.sub(r"<.*?>+(?=[ *&])", "", line, count=1)):
            if match[2] != "(":
                names.types_and_variables.add(match[1])
            elif anonymous or line.startswith("static ") or match[1] == "main":
                names.private_functions.add(match[1])
            else:
                names.public_functions.add(match[1])
    return names


@cache
def from_headers(source: Source) -> set[str]:
    return set().union(*(names_in(file).declared() for file in source.inputs - {source.path}))


def clash(first: Source, second: Source) -> bool:
    """Whether a name of one could change the meaning of the other, with the headers of both above them."""
    early, late = names_in(first.path), names_in(second.path)
    return bool(early.types_and_variables & late.used
                or early.private_functions & late.called
                or early.declared() & late.private()
                or early.private() & from_headers(second) - from_headers(first)
                or late.private() & from_headers(first) - from_headers(second))


def stands_alone(source: Source) -> bool:
    """Its macros would reach the sources after it, or it finds a header by its own folder."""
    text = text_of(source.path)
    return (bool(re.search(r"^\s*#\s*(define|undef|pragma)", text, re.MULTILINE))
            or any((source.path.parent / name).is_file() for name in INCLUDE.findall(text)))


def kind(source: Source) -> tuple[object, ...]:
    flags = frozenset(flag for flag in source.flags if not HARMLESS.match(flag))
    # The internal headers of different parts may use one name for two things.
    folders = source.path.parent.relative_to(source.root).parts
    part = source.path if stands_alone(source) else folders[:2 if "adapters" in folders else 1]
    return source.compiler, flags, part, *source.settings


def batches(sources: list[Source]) -> list[list[Source]]:
    """Each source joins the first batch of its kind that has room, and with which it does not clash."""
    found: dict[tuple[object, ...], list[list[Source]]] = {}
    for source in sources:
        alike = found.setdefault(kind(source), [])
        for batch in alike:
            if len(batch) < LARGEST and not any(clash(member, source) for member in batch):
                batch.append(source)
                break
        else:
            alike.append([source])
    return [batch for alike in found.values() for batch in alike]


def join(batch: list[Source]) -> tuple[str, list[Path]]:
    """One text, and the source of each of its lines. Some checks would pass over an included source."""
    # The includes go first, so that no header sees a source's private names.
    lines = [(line, source.path) for source in batch
             for line in text_of(source.path).partition("#if")[0].split("\n") if line.startswith("#include")]
    lines += [(line, source.path) for source in batch for line in text_of(source.path).split("\n")]
    return "".join(f"{line}\n" for line, _ in lines), [path for _, path in lines]
