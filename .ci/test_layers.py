"""The layering check passes what the design allows, and fails the rest."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HEADERS = [
    "services/base/text.hpp",
    "services/base/include/dtc/eigen.hpp",
    "services/ground/tile.hpp",
    "services/ground/include/dtc/soil.hpp",
    "services/modification/wheel.hpp",
    "services/modification/include/dtc/modifier.hpp",
    "dtc/include/dtc/core.hpp",
    "dtc/local/frame.hpp",
    "adapters/gdal/include/dtc/gdal/raster.hpp",
    "adapters/scenario/runner.hpp",
    "tests/support/files.hpp",
]


def check(path: str, include: str, more: str = "") -> subprocess.CompletedProcess[str]:
    """Runs the check on a tree whose only #include is this one."""
    with tempfile.TemporaryDirectory() as root:
        headers = [(header, "struct Tile {};" if "tile" in header else "") for header in HEADERS]
        for name, text in [*headers, (path, f"\n#include {include}\n{more}")]:
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        script = Path(__file__).with_name("layers.py")
        return subprocess.run([sys.executable, str(script), root], capture_output=True, text=True)


class Layers(unittest.TestCase):
    def test_a_type_may_be_declared_again_but_not_defined(self) -> None:
        self.assertEqual(check("services/sea/a.hpp", "<map>", "struct Tile;").returncode, 0)
        self.assertIn("defines Tile", check("services/sea/a.hpp", "<map>", "class Tile {};").stderr)

    def test_allowed_includes_pass(self) -> None:
        for path, include in [
            ("services/modification/a.cpp", '"services/ground/tile.hpp"'),
            ("services/distribution/a.cpp", '"proto/terrain.pb.h"'),
            ("dtc/local/a.cpp", '"services/modification/wheel.hpp"'),
            ("dtc/facade/a.cpp", '"services/base/text.hpp"'),
            ("dtc/facade/a.cpp", "<dtc/modifier.hpp>"),
            ("adapters/scenario/a.cpp", "<dtc/gdal/raster.hpp>"),
            ("adapters/cli/a.cpp", '"adapters/scenario/runner.hpp"'),
            ("adapters/gdal/a.cpp", "<gdal_priv.h>"),
            ("services/base/include/dtc/eigen.hpp", "<Eigen/Geometry>"),
            ("dtc/include/dtc/a.hpp", "<string_view>"),
            ("tests/a.cpp", '"dtc/local/frame.hpp"'),
        ]:
            with self.subTest(path=path, include=include):
                result = check(path, include)
                self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_violations_fail_with_their_line_and_rule(self) -> None:
        for path, include, rule in [
            ("services/base/a.cpp", "<dtc/soil.hpp>", "rows below"),
            ("services/ground/a.cpp", '"../modification/wheel.hpp"', "rows below"),
            ("services/modification/a.cpp", "<dtc/core.hpp>", "rows below"),
            ("samples/a.cpp", '"tests/support/files.hpp"', "rows below"),
            ("services/visualization/a.cpp", "<dtc/modifier.hpp>", "no service"),
            ("adapters/assimp/a.cpp", "<dtc/gdal/raster.hpp>", "no other adapter"),
            ("dtc/facade/a.cpp", '"services/ground/tile.hpp"', "facade"),
            ("dtc/facade/a.cpp", '"dtc/local/frame.hpp"', "facade"),
            ("dtc/facade/a.cpp", '"proto/terrain.pb.h"', "facade"),
            ("adapters/scenario/a.cpp", '"services/ground/tile.hpp"', "a host uses"),
            ("dtc/include/dtc/a.hpp", "<boost/signals2.hpp>", "public header"),
            ("dtc/include/dtc/a.hpp", "<Eigen/Core>", "public header"),
            ("dtc/include/dtc/a.hpp", "<dtc/eigen.hpp>", "public header"),
            ("dtc/include/dtc/a.hpp", '"services/base/text.hpp"', "public header"),
            ("adapters/gdal/include/dtc/gdal/a.hpp", "<gdal.h>", "public header"),
        ]:
            with self.subTest(path=path, include=include):
                result = check(path, include)
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"{path}:2:", result.stderr)
                self.assertIn(rule, result.stderr)
