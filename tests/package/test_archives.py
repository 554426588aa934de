"""The .deb and the .tar.gz."""
import re
import shutil
import unittest
from pathlib import Path

from workshop import BUILD, COMPONENTS, HOSTS, LIBDIR, VERSION, Workshop


def files_under(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()}


class Archives(Workshop):
    def pack(self, generator: str, pattern: str) -> Path:
        self.do("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.folder / "out")
        [archive] = (self.folder / "out").glob(pattern)
        return archive

    def check_contents(self, prefix: Path) -> None:
        files = files_under(prefix)
        self.assertEqual(files, files_under(self.install()))
        for name in ["include/dtc/dtc.h", f"{LIBDIR}/libdtc.a", f"{LIBDIR}/cmake/dtc/dtc-config.cmake",
                     "share/doc/dtc/docs/packaging.md", "share/dtc/proto/wire.proto"]:
            self.assertIn(Path(name), files)
        self.assertTrue((prefix / LIBDIR / "libdtc.so").is_symlink())
        shutil.rmtree(self.folder / "moved")

        self.use_libraries(prefix / LIBDIR)
        self.do("cc", HOSTS / "host.c", *self.do("pkg-config", "--cflags", "--libs", "dtc").split())
        self.check_crater("./a.out")

    def test_the_tarball_holds_a_working_installation_in_one_folder(self) -> None:
        archive = self.pack("TGZ", f"dtc-{VERSION}-*.tar.gz")
        self.do("tar", "-xf", archive)
        self.check_contents(self.folder / archive.name.removesuffix(".tar.gz"))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is not Debian")
    def test_the_deb_holds_a_working_installation_and_depends_on_what_it_loads(self) -> None:
        archive = self.pack("DEB", f"dtc_{VERSION}_*.deb")
        self.do("dpkg-deb", "--raw-extract", archive, "root")
        self.check_contents(self.folder / "root/usr")
        self.assertIn("ldconfig", "".join(path.read_text() for path in self.folder.glob("root/DEBIAN/*")))

        depends = re.findall(r"(?:^|, )([^ ,\n]+)", self.do("dpkg-deb", "--field", archive, "Depends"))
        wanted = {"core": "libprotobuf-lite", "gdal": "libgdal", "proxy": "libgrpc++", "udp": "libsodium"}
        for component in COMPONENTS & wanted.keys():
            self.assertTrue(any(name.startswith(wanted[component]) for name in depends), depends)
        self.assertTrue(any(name.startswith("liberfa") for name in depends), depends)
        self.assertEqual([name for name in depends if "dtc" in name or name.endswith("-dev")], [])
