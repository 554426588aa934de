"""Which sources can be read as one text, so that what they share is parsed and instantiated once.

The test is textual, and relies on clang-format: what a namespace declares starts in the first column.
"""
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from includes import INCLUDE, text_of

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
def declared_in(files: frozenset[Path]) -> set[str]:
    return set().union(*(names_in(file).declared() for file in files))


def clash(first: Path, second: Path, inputs: dict[Path, frozenset[Path]]) -> bool:
    """Whether a name of one could change the meaning of the other, which follows it."""
    early, late = names_in(first), names_in(second)
    above_early, above_late = declared_in(inputs[first] - {first}), declared_in(inputs[second] - {second})
    following = map(names_in, inputs[second] - inputs[first])
    # A using-directive makes a name ambiguous that a nearer one would hide.
    directed = "\nusing namespace dtc;" in text_of(first) + text_of(second)
    if directed and late.called & above_late & declared_in(inputs[first] - inputs[second]):
        return True
    return bool(
        any(early.types_and_variables & names.used or early.private_functions & names.called
            for names in following)
        or early.declared() & late.private()
        or (early.private() & above_late) - above_early
        or (late.private() & above_early) - above_late)


def stands_alone(source: Path) -> bool:
    """Its macros or operators would reach the sources after it, or it finds a header by its own folder."""
    text = text_of(source)
    return (bool(re.search(r"^\s*#\s*(define|undef|pragma)|^\w.* operator\W", text, re.MULTILINE))
            or any((source.parent / name).is_file() for name in INCLUDE.findall(text)))


def groups(inputs: dict[Path, frozenset[Path]], largest: int) -> list[list[Path]]:
    """Each source, given with its inputs, joins the first group that has room and no clash with it."""
    alone = list(filter(stands_alone, inputs))
    found: list[list[Path]] = []
    for source in (source for source in inputs if source not in alone):
        for group in found:
            if len(group) < largest and not any(clash(member, source, inputs) for member in group):
                group.append(source)
                break
        else:
            found.append([source])
    return found + [[source] for source in alone]
