"""Hosts of a remote core, which make their crater on the installed dtcsim's server."""
import re
import subprocess
import unittest

from workshop import COMPONENTS, HOSTS, LIBDIR, Workshop, snippet

CLIENT = {"libdtc_core", "libdtc_proxy"}
LOCAL = {"libdtc", "libdtc_server", "libgmp", "libmpfr"}


@unittest.skipUnless({"proxy", "dtcsim"} <= COMPONENTS, "they are not built")
class Remote(Workshop):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.install()
        self.libraries = self.prefix / LIBDIR
        # The libraries that hold CGAL.
        for pattern in ["libdtc.*", "libdtc_server.*"]:
            for file in self.libraries.glob(pattern):
                file.unlink()

    def check_remote(self, program: str, libraries: set[str]) -> None:
        loaded = self.loaded_by(program)
        self.assertEqual(loaded & LOCAL, set())
        self.assertEqual({name for name in loaded if name.startswith("libdtc")}, libraries)
        with subprocess.Popen([self.prefix / "bin/dtcsim", "serve", "--listen", "127.0.0.1:0"],
                              stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr
                said = server.stderr.readline()
                address = re.match(r"listening on (\S+)", said)
                assert address, said
                self.check_crater(program, address[1])
            finally:
                server.kill()

    def test_a_host_from_cmake_needs_no_local_core_in_either_form(self) -> None:
        configure = self.project("C", snippet("cmake", "COMPONENTS proxy")
                                 + "target_compile_definitions(host PRIVATE REMOTE)")
        for file in self.libraries.glob("cmake/dtc/dtc-dtc-*"):
            file.unlink()
        for shared in ["ON", "OFF"]:
            with self.subTest(shared=shared):
                self.do(*configure, f"-DDTC_SHARED_LIBS={shared}")
                self.build()
                self.check_remote("build/host", CLIENT if shared == "ON" else set())

    def test_a_host_from_pkg_config_needs_no_local_core_in_either_form(self) -> None:
        def compile_with(*options: str) -> None:
            flags = self.do("pkg-config", *options, "--cflags", "--libs", "dtc-proxy").split()
            self.do("cc", "-std=c99", "-pedantic", "-Werror", "-DREMOTE", HOSTS / "host.c", *flags)

        self.use_libraries(self.libraries)
        compile_with()
        self.check_remote("./a.out", CLIENT)
        for shared in self.libraries.glob("*.so*"):
            shared.unlink()
        compile_with("--static")
        self.check_remote("./a.out", set())
