"""The core alone, from its source, with each compiler and with warnings as errors."""
import re

from workshop import HOSTS, WITHOUT_ADAPTERS_PACKAGES, Workshop

ADAPTERS_HEADERS = re.compile(
    r"/include/(assimp|bullet|CLI|fmt|gdal|grpc|nats|nlohmann|openssl|osg|proj|sodium|sqlite3|toml)\S*")


class CoreAlone(Workshop):
    def check(self, compiler: str) -> None:
        # Laid out as a checkout, so that ccache knows the paths.
        self.copy_source(self.folder)
        self.do("cmake", "--preset", "release", "-DDTC_BUILD_TESTS=OFF", "-DDTC_BUILD_SAMPLES=OFF",
                *WITHOUT_ADAPTERS_PACKAGES)
        build = self.folder / "build/release"
        self.build(build)

        # Hiding a package from CMake does not hide its headers from the compiler.
        included = self.do("ninja", "-C", build, "-t", "deps")
        self.assertIn("/include/CGAL/", included)
        self.assertEqual(set(ADAPTERS_HEADERS.findall(included)), set())

        self.do("cmake", "--install", build, "--prefix", "prefix")
        [library] = (self.folder / "prefix").rglob("libdtc_core.so")
        # The terrain store is the one adapter that needs no outside library.
        self.assertEqual({path.name for path in library.parent.glob("*.a")},
                         {"libdtc.a", "libdtc_core.a", "libdtc_ctdb.a"})
        self.assertIn(compiler, self.do("readelf", "--string-dump=.comment", library.with_suffix(".a")))
        self.use_libraries(library.parent)
        self.do("cc", HOSTS / "host.c", *self.do("pkg-config", "--cflags", "--libs", "dtc").split())
        self.check_crater("./a.out")

    def test_gcc(self) -> None:
        self.environment.update(CC="cc", CXX="c++")
        self.check("GCC")

    def test_clang(self) -> None:
        self.environment.update(CC="clang-19", CXX="clang++-19")
        self.check("clang version")
