"""What the shared libraries export and load, and how they live beside a host's own protobuf."""
import re
import unittest
from collections import Counter
from pathlib import Path

from workshop import COMPONENTS, CXX, HOSTS, LIBDIR, SOURCE, VERSION, Workshop

# A C function, or a name, typeinfo or vtable whose outermost scope is dtc but not dtc::wire.
OURS = re.compile(r"dtc_\w+$|_Z(T[ISV])?NK?[OR]?3dtc(?!4wire)")


class Symbols(Workshop):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.install()
        names = ["libdtc" if name == "dtc" else f"libdtc_{name}" for name in COMPONENTS - {"dtcsim"}]
        self.libraries = {name: self.prefix / LIBDIR / f"{name}.so" for name in names}

    def exports(self, library: Path, kinds: str = "A-Za-z") -> list[str]:
        listing = self.do("nm", "--dynamic", "--defined-only", library)
        return re.findall(rf"^\w+ [{kinds}] (\S+)$", listing, re.MULTILINE)

    def test_each_library_exports_only_our_symbols(self) -> None:
        for name, library in self.libraries.items():
            with self.subTest(name):
                symbols = self.exports(library)
                self.assertTrue(symbols)
                self.assertEqual([symbol for symbol in symbols if not OURS.match(symbol)], [])

    def test_the_core_exports_the_functions_of_its_c_headers(self) -> None:
        folder = self.prefix / "include/dtc"
        headers = "".join((folder / path.name).read_text() for path in SOURCE.glob("capi/include/dtc/*.h"))
        declared = set(re.findall(r"^\w.* (dtc_\w+)\(", headers, re.MULTILINE)) - {"dtc_connect"}
        exported = self.exports(self.libraries["libdtc"]) + self.exports(self.libraries["libdtc_core"])
        self.assertEqual({name for name in exported if name[0] != "_"}, declared)

    @unittest.skipUnless("ctdb" in COMPONENTS, "the terrain store is not built")
    def test_the_terrain_store_exports_the_functions_of_its_c_header_and_no_more(self) -> None:
        header = (self.prefix / "include/dtc/ctdb.h").read_text()
        self.assertEqual(set(self.exports(self.libraries["libdtc_ctdb"])),
                         set(re.findall(r"\b(dtc_ctdb_\w+)\(", header)))

    def test_each_adapter_exports_the_functions_of_its_c_headers(self) -> None:
        for adapter in COMPONENTS & {"assimp", "dis", "gdal", "nats", "server", "sqlite", "udp"}:
            with self.subTest(adapter):
                header = "".join(path.read_text() for path in self.prefix.glob(f"include/dtc/{adapter}*.h"))
                exported = self.exports(self.libraries[f"libdtc_{adapter}"])
                self.assertEqual({name for name in exported if name[0] != "_"},
                                 set(re.findall(rf"\b(dtc_{adapter}_\w+)\(", header)))

    def test_no_function_is_in_two_libraries(self) -> None:
        counts = Counter(name for library in self.libraries.values() for name in self.exports(library, "T"))
        self.assertIn("dtc_create", counts)
        self.assertEqual([name for name, count in counts.items() if count > 1], [])

    def test_each_library_has_a_soname_and_finds_the_others_by_itself(self) -> None:
        major = VERSION.split(".")[0]
        for name, library in self.libraries.items():
            with self.subTest(name):
                self.assertIn(f"soname: [{name}.so.{major}]", self.do("readelf", "--dynamic", library))
                self.assertNotRegex(self.do("ldd", "-r", library), "not found|undefined symbol")

    @unittest.skipUnless("proxy" in COMPONENTS, "the proxy is not built")
    def test_the_client_has_no_cgal(self) -> None:
        self.assertEqual(self.loaded_by(self.libraries["libdtc_proxy"]) & {"libdtc", "libgmp"}, set())
        for name in ["libdtc_proxy", "libdtc_core"]:
            for file in [self.libraries[name], self.libraries[name].with_suffix(".a")]:
                self.assertIsNone(re.search("4CGAL|__gmp|mpfr_", self.do("nm", file)), file)

    def test_a_host_may_have_messages_with_the_names_of_ours(self) -> None:
        self.do("cp", "-r", HOSTS, "hosts")
        self.do("protoc", "--proto_path=hosts", "--cpp_out=hosts", "hosts/own.proto")
        remote = ["-DWITH_PROXY", "-ldtc_proxy", "-ldtc_server"] if "proxy" in COMPONENTS else []
        for source in ["own.pb.cc", "own_messages.cpp", "exchange.cpp"]:
            self.do(*CXX, "-fPIC", *remote[:1], f"-I{self.prefix}/include", "-c", f"hosts/{source}")
        # The host offers all of its symbols, which would take the place of any of ours that were exported.
        host = ["-rdynamic", "own_messages.o", "own.pb.o", "-lprotobuf", "-ldl"]
        ours = ["exchange.o", f"-L{self.prefix / LIBDIR}", f"-Wl,-rpath,{self.prefix / LIBDIR}",
                "-Wl,--no-as-needed", "-ldtc", "-ldtc_core", *remote[1:]]
        self.do(*CXX, "-o", "linked", *host, *ours)
        self.do(*CXX, "-o", "loading", *host)
        self.do(*CXX, "-shared", "-o", "plugin.so", *ours)

        self.assertNotIn("libdtc", self.loaded_by("loading"))
        expected = "the cores agree\ndtc.wire.Envelope mine\n" * 2
        self.assertEqual(self.do("./linked"), expected)
        self.assertEqual(self.do("./loading", "./plugin.so"), expected)
