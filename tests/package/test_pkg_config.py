"""Hosts that are built with pkg-config."""
import shutil
import unittest

from workshop import COMPONENTS, HOSTS, LIBDIR, SOURCE, VERSION, Workshop, snippet


class PkgConfig(Workshop):
    def setUp(self) -> None:
        super().setUp()
        self.libraries = self.install() / LIBDIR
        shutil.copy(HOSTS / "host.c", self.folder)

    def test_a_strict_c99_host_makes_a_crater(self) -> None:
        line = "cc -std=c99 -pedantic -Werror host.c $(pkg-config --cflags --libs dtc)"
        self.assertIn(line, snippet("sh", "-pedantic"))
        self.assertEqual(self.do("sh", "-c", line), "")
        self.environment["LD_LIBRARY_PATH"] = str(self.libraries)
        self.assertIn("libdtc", self.loaded_by("a.out"))
        self.check_crater("./a.out")

    def test_a_wholly_static_host_makes_a_crater(self) -> None:
        self.do("sh", "-c", snippet("sh", "--static"))
        shutil.rmtree(self.libraries)
        self.check_crater("./a.out")

    @unittest.skipUnless({"gdal", "sqlite", "udp"} <= COMPONENTS, "an adapter is not built")
    def test_a_c_host_links_the_adapters(self) -> None:
        shutil.copy(SOURCE / "samples/range/range.c", self.folder)
        self.environment["LD_LIBRARY_PATH"] = str(self.libraries)
        self.do("sh", "-c", snippet("sh", "dtc-gdal"))
        said = self.do("sh", "-c", "./a.out missing.tif ground.db 2>&1; echo status $?")
        self.assertRegex(said, "missing.tif.*\nstatus 1")

    def test_the_shared_form_asks_for_no_other_package(self) -> None:
        self.environment["PKG_CONFIG_LIBDIR"] = self.environment["PKG_CONFIG_PATH"]
        self.assertEqual(self.do("pkg-config", "--modversion", "dtc").strip(), VERSION)
        self.assertIn("-ldtc", self.do("pkg-config", "--cflags", "--libs", "dtc").split())
