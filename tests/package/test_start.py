"""The hosts of docs/getting-started.md, built and run as it says."""
import re
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from workshop import COMPONENTS, LIBDIR, Workshop, snippet

PAGE = "getting-started.md"
# Cooper's relation in docs/soil.md, for 20 kg of TNT on loam.
CRATER = 0.385 * 20 ** (1 / 3) / 2


def after(words: str, output: str) -> str:
    match = re.search(re.escape(words) + r" (\S+)", output)
    assert match, output
    return match[1]


@unittest.skipUnless({"dtcsim", "gdal", "proxy", "sqlite", "udp"} <= COMPONENTS, "they are not built")
class Start(Workshop):
    def test_the_three_hosts(self) -> None:
        self.prefix = self.install()
        self.use_libraries(self.prefix / LIBDIR)
        shutil.copytree(self.prefix / "share/doc/dtc/samples/start", self.folder, dirs_exist_ok=True)
        (self.folder / "CMakeLists.txt").write_text(snippet("cmake", "find_package", PAGE))
        self.do("sh", "-ec", snippet("sh", "pkg-config", PAGE))
        first = self.do("sh", "-ec", snippet("sh", "cmake --build", PAGE))
        self.check_drive(first)
        self.assertEqual(float(after("found a crater of", first)), 0)
        self.check_resumed_with_an_ig(first)
        self.check_remote_through_a_restart()

    def start(self, *words: str | Path) -> "subprocess.Popen[str]":
        process = self.enterContext(subprocess.Popen(words, cwd=self.folder, env=self.environment, text=True,
                                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        self.addCleanup(process.kill)
        return process

    def wait_for(self, process: "subprocess.Popen[str]", words: str) -> str:
        assert process.stdout
        return next(line for line in process.stdout if words in line)

    def check_drive(self, output: str) -> None:
        # The rims turn through 15.75 m, of which slip loses some.
        distance = float(after("drove", output))
        self.assertTrue(0.7 * 15.75 < distance < 15.75, output)
        # hill.asc is from 120.4 to 120.6 m high there, and the body rides 0.75 m over it, less the sinkage.
        self.assertAlmostEqual(float(after("stands at", output)), 120.5 + 0.75, delta=0.3)
        self.assertAlmostEqual(float(after("left a crater of", output)), CRATER, delta=0.03)

    def check_resumed_with_an_ig(self, first: str) -> None:
        ig = self.start("./ig", after("\nterrain", first), "127.0.0.1:0", "ruts.pgm")
        address = after("listening on", self.wait_for(ig, "listening on"))
        second = self.do("build/vehicle", "hill.asc", "ground.dtc", address)
        self.assertEqual(after("found a crater of", second), after("left a crater of", first))
        ig.send_signal(signal.SIGINT)
        drawn = ig.communicate()[0]
        self.assertEqual(ig.returncode, 0, drawn)
        self.assertEqual(after("digest", drawn), after("digest", second))
        self.assertEqual((len(second.splitlines()), len(drawn.splitlines())), (5, 2), second + drawn)

        # The light is from the north-west. The crater is at 8 m east and 5 m north, and a pixel is 25 mm.
        picture = (self.folder / "ruts.pgm").read_bytes()[-960 * 560:]
        self.assertGreater(min(picture), 0)
        north_west, level, south_east = (picture[(200 + by) * 960 + 480 + by] for by in (-20, -160, 20))
        self.assertLess(north_west + 30, level)
        self.assertLess(level + 30, south_east)

    def check_remote_through_a_restart(self) -> None:
        def serve(address: str, store: str) -> tuple["subprocess.Popen[str]", str]:
            server = self.start(self.prefix / "bin/dtcsim", "serve", "--listen", address, "--store", store)
            return server, after("listening on", self.wait_for(server, "listening on"))

        server, address = serve("127.0.0.1:0", "served.dtc")
        host = self.start("build/remote", "hill.asc", address)
        self.wait_for(host, "found a crater")
        server.kill()
        server.wait()
        self.wait_for(host, "server")
        serve(address, "served.dtc")
        assert host.stdout
        output = host.stdout.read()
        self.assertEqual(host.wait(), 0, output)
        self.assertIn("the server is back", output)
        self.check_drive(output)
