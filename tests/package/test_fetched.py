"""A project that fetches the source with git, and builds the core itself."""
from workshop import Workshop, snippet


class Fetched(Workshop):
    def repository(self) -> str:
        """The URL of a new repository that holds the working tree."""
        copy = self.folder / "repository"
        self.copy_source(copy)
        # A hook that runs the tests sets these, and they would point at the checkout.
        self.environment = {key: text for key, text in self.environment.items() if not key.startswith("GIT_")}
        self.environment["GIT_CONFIG_GLOBAL"] = "/dev/null"
        self.do("git", "-C", copy, "init", "--initial-branch=main")
        self.do("git", "-C", copy, "add", ".")
        self.do("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Copy")
        return copy.as_uri()

    def test_c_and_cxx_hosts_make_a_crater_in_both_forms(self) -> None:
        # The C host's folder knows nothing of C++.
        configure = self.project("C", snippet("cmake", "FetchContent") + "add_subdirectory(cxx)\n")
        (self.folder / "consumer/cxx").mkdir()
        (self.folder / "consumer/cxx/CMakeLists.txt").write_text("""
            enable_language(CXX)
            add_executable(cxx_host ../host.cpp ../adapters.cpp)
            target_compile_definitions(cxx_host PRIVATE WITH_SQLITE)
            target_link_libraries(cxx_host PRIVATE dtc::sqlite dtc::dtc)""")
        # Unoptimised and without CGAL, to be quick.
        self.do(*configure, f"-DDTC_URL={self.repository()}", "-DDTC_WITH_CGAL=OFF")
        self.build()
        self.check_hosts(set())

        compiled = self.objects()
        self.do(*configure, "-DDTC_SHARED_LIBS=ON")
        self.build()
        self.check_hosts({"libdtc", "libdtc_core", "libdtc_sqlite"})
        self.assertGreater(len(compiled), 50)
        self.assertEqual(self.objects(), compiled)

    def objects(self) -> dict[str, int]:
        return {str(path): path.stat().st_mtime_ns for path in (self.folder / "build/_deps").rglob("*.o")}

    def check_hosts(self, libraries: set[str]) -> None:
        self.check_crater("build/host")
        self.check_crater("build/cxx/cxx_host")
        self.assertIn("adapters: sqlite\n", self.do("build/cxx/cxx_host"))
        ours = {name for name in self.loaded_by("build/cxx/cxx_host") if name.startswith("libdtc")}
        self.assertEqual(ours, libraries)
