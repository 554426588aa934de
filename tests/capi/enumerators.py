"""Check that each enumerator of the core's C++ headers has the number that is recorded for its C constant.

usage: enumerators.py ROOT

The C layer converts by number, and messages and stores hold these numbers too.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# What follows DTC_ in the constants of each enumeration. A nested one goes by its header's name.
PREFIXES = {
    "Aerosol": "AEROSOL_", "Agreement": "AGREEMENT_", "Axis": "AXIS_", "Band": "BAND_", "CloudForm": "CLOUD_",
    "Contact": "CONTACT_", "Coupling": "", "Datum": "DATUM_", "ErrorCode": "", "FeatureForm": "FEATURE_FORM_",
    "FeatureKind": "FEATURE_", "Gait": "GAIT_", "Hindrance": "HINDRANCE_", "IceContact": "ICE_",
    "Loading": "LOADING_", "ModelEventKind": "EVENT_", "NetworkRole": "ROLE_",
    "PhenomenonKind": "PHENOMENON_", "Posture": "POSTURE_", "Presence": "PRESENCE_", "RouteOutcome": "ROUTE_",
    "Season": "SEASON_", "Severity": "SEVERITY_", "Spectrum": "SPECTRUM_", "SpriteTexture": "TEXTURE_",
    "Stability": "STABILITY_", "ViewForm": "VIEW_FORM_", "Visibility": "VISIBILITY_",
    "WaterPresence": "WATER_", "damage.Kind": "IMPACT_", "storage.Kind": "ENTRY_",
}


def enumerators(header: Path) -> Iterator[tuple[str, str, int]]:
    """Each with its enumeration and its number."""
    text = re.sub(r"//.*", "", header.read_text(encoding="utf-8"))
    for nested, enumeration, body in re.findall(r"( *)enum class (\w+)[^{;]*\{(.*?)\}", text, re.DOTALL):
        number = -1
        for name, given in re.findall(r"(\w+)(?:\s*=\s*(\d+))?", body):
            number = int(given) if given else number + 1
            yield f"{header.stem}.{enumeration}" if nested else enumeration, name, number


def faults(root: Path) -> Iterator[str]:
    paths = sorted(root.glob("tests/compatibility/*/abi.txt"))
    records = "".join(path.read_text(encoding="utf-8") for path in paths)
    recorded = {name: int(number) for name, number in re.findall(r"^constant (\w+): (-?\d+)$", records, re.M)}
    headers = [*root.glob("services/*/include/dtc/*.hpp"), *root.glob("dtc/include/dtc/*.hpp")]
    found = [each for header in sorted(headers) for each in enumerators(header)]
    for enumeration in sorted({each[0] for each in found} ^ PREFIXES.keys()):
        yield f"{enumeration} is not in both the headers and PREFIXES"
    for enumeration, name, number in found:
        constant = f"DTC_{PREFIXES.get(enumeration, '')}{name.upper()}"
        if recorded.get(constant) != number:
            yield f"{enumeration}::{name} is {number}, but {constant} is {recorded.get(constant, 'missing')}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
