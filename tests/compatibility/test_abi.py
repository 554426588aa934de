"""The check of the ABI refuses each kind of break, and allows each kind of growth."""
import os
import tempfile
import unittest
from pathlib import Path

import abi

HEADER = """
#include <stddef.h>
#include <stdint.h>
#define DTC_DENSITY 1025.0 /* kg/m3 */
enum { DTC_SAND, DTC_CLAY };
typedef uint32_t dtc_id;
typedef struct dtc_core dtc_core;
typedef struct dtc_place { double x, y; } dtc_place;
typedef struct dtc_wheel { size_t size; double radius; float tint[2]; void (*done)(int code); } dtc_wheel;
typedef int (*dtc_log_fn)(void* context, const char* text);
int dtc_roll(dtc_core* core,
             const dtc_wheel* wheel, double step);
"""


def measure(**texts: str) -> abi.Abi:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dtc").mkdir()
        headers = [Path(folder, "dtc", f"{name}.h") for name in texts]
        for header, text in zip(headers, texts.values()):
            guard = f"{header.stem.upper()}_H"
            header.write_text(f"#ifndef {guard}\n#define {guard}\n{text}\n#endif\n", encoding="utf-8")
        return abi.parse(abi.measure(os.environ.get("CC", "cc"), headers))


class Abi(unittest.TestCase):
    def setUp(self) -> None:
        self.recorded = measure(core=HEADER)

    def breaks(self, old: str, new: str) -> str:
        self.assertIn(old, HEADER)
        return "\n".join(abi.breaks(self.recorded, measure(core=HEADER.replace(old, new))))

    def test_a_record_has_signatures_values_and_offsets(self) -> None:
        expected = {"function dtc_roll": "int (dtc_core*, const dtc_wheel*, double)",
                    "type dtc_log_fn": "int (*)(void*, const char*)", "constant DTC_CLAY": "1",
                    "macro DTC_DENSITY": "1025.0", "struct dtc_wheel": "32",
                    "field dtc_place.y": "8 double", "field dtc_wheel.tint": "16 float[2]"}
        self.assertEqual({key: self.recorded["core.h"][key] for key in expected}, expected)

    def test_each_break_is_named(self) -> None:
        for old, new, words in [
            ("dtc_roll", "dtc_turn", "function dtc_roll is gone"),
            ("double step", "float step", "function dtc_roll was"),
            ("double step", "double step, int more", "function dtc_roll was"),
            ("int dtc_roll", "void dtc_roll", "function dtc_roll was"),
            ("const char* text", "char* text", "type dtc_log_fn was"),
            ("uint32_t dtc_id", "uint64_t dtc_id", "type dtc_id was"),
            ("DTC_SAND,", "DTC_SAND, DTC_LOAM,", "constant DTC_CLAY was '1', and is '2'"),
            (", DTC_CLAY", "", "constant DTC_CLAY is gone"),
            ("1025.0", "1000.0", "macro DTC_DENSITY was"),
            ("x, y", "y, x", "field dtc_place.x was"),
            ("x, y", "x, y, z", "struct dtc_place was '16', and is '24'"),
            ("double radius", "int64_t radius", "field dtc_wheel.radius was"),
            ("double radius", "double width, radius", "field dtc_wheel.radius was"),
            ("int code", "long code", "field dtc_wheel.done was"),
            ("void (*done)(int code);", "", "field dtc_wheel.done is gone"),
        ]:
            with self.subTest(new or old):
                self.assertIn(words, self.breaks(old, new))

    def test_growth_is_no_break(self) -> None:
        for old, new in [("DTC_CLAY", "DTC_CLAY, DTC_LOAM"), ("} dtc_wheel", "double width; } dtc_wheel"),
                         ("int dtc_roll", "void dtc_stop(void);\nint dtc_roll"), ("step", "seconds")]:
            with self.subTest(new):
                self.assertEqual(self.breaks(old, new), "")

    def test_a_declaration_may_move_only_to_a_header_that_is_included(self) -> None:
        self.assertFalse(list(abi.breaks(self.recorded, measure(core="#include <dtc/part.h>", part=HEADER))))
        self.assertIn("core.h: function dtc_roll is gone",
                      abi.breaks(self.recorded, measure(core="", part=HEADER)))
        self.assertEqual(list(abi.breaks(self.recorded, measure(part=HEADER))), ["core.h is gone"])

    def test_what_cannot_be_recorded_is_refused(self) -> None:
        for text in ["#define DTC_TWICE(x) (2 * x)", "union dtc_either { int a; float b; };"]:
            with self.subTest(text), self.assertRaises(ValueError):
                measure(core=text)
