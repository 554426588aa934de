"""Hosts that find the installed package with CMake."""
from workshop import ADAPTERS, WITHOUT_ADAPTERS_PACKAGES, Workshop, snippet, without

FORMS = {"shared": "-DDTC_SHARED_LIBS=ON", "static": "-DDTC_SHARED_LIBS=OFF"}


class Installed(Workshop):
    def setUp(self) -> None:
        super().setUp()
        self.install()

    def ours_in(self, program: str) -> set[str]:
        return {name for name in self.loaded_by(program) if name.startswith("libdtc")}

    def test_a_project_with_only_c_makes_a_crater_without_the_adapters_packages(self) -> None:
        configure = self.project("C", snippet("cmake", "find_package(dtc 1.0 REQUIRED)"))
        for form, libraries in [("shared", {"libdtc", "libdtc_core"}), ("static", set())]:
            with self.subTest(form):
                self.do(*configure, FORMS[form], *WITHOUT_ADAPTERS_PACKAGES)
                self.build()
                self.check_crater("build/host")
                self.assertEqual(self.ours_in("build/host"), libraries)

    def test_a_cxx_host_makes_a_crater_and_calls_every_adapter_in_both_forms(self) -> None:
        configure = self.project("CXX", f"""
            find_package(dtc REQUIRED COMPONENTS {" ".join(ADAPTERS)})
            add_executable(host host.cpp adapters.cpp)
            target_compile_definitions(host PRIVATE {" ".join("WITH_" + name.upper() for name in ADAPTERS)})
            target_link_libraries(host PRIVATE dtc::dtc {" ".join("dtc::" + name for name in ADAPTERS)})""")
        for form, option in FORMS.items():
            with self.subTest(form):
                self.do(*configure, option)
                self.build()
                self.check_crater("build/host")
                self.assertEqual(self.do("build/host").splitlines()[0].split()[1:], ADAPTERS)
                if form == "static":
                    self.assertEqual(self.ours_in("build/host"), set())
                else:
                    self.assertLessEqual({"libdtc_" + name for name in ADAPTERS},
                                         self.ours_in("build/host"))

    def test_the_form_is_shared_unless_the_project_says_otherwise(self) -> None:
        configure = self.project("C", """
            find_package(dtc REQUIRED)
            get_target_property(type dtc::dtc TYPE)
            message(STATUS ${type})""")
        self.assertIn("SHARED_LIBRARY", self.do(*configure, *without("Protobuf", "Threads")))
        self.assertIn("STATIC_LIBRARY", self.do(*configure, "--fresh", "-DBUILD_SHARED_LIBS=OFF"))
        self.assertIn("SHARED_LIBRARY", self.do(*configure, FORMS["shared"]))

    def test_the_forms_cannot_be_mixed(self) -> None:
        body = "find_package(dtc REQUIRED)\nset(DTC_SHARED_LIBS OFF)\nfind_package(dtc REQUIRED)"
        self.assertIn("the other is already in use", self.refusal(*self.project("C", body)))

    def test_a_missing_component_says_why(self) -> None:
        configure = self.project("C", "find_package(dtc REQUIRED COMPONENTS ${NAME})")
        said = self.refusal(*configure, "-DNAME=teapot")
        self.assertIn("dtc::teapot is missing: there is no such component", said)
        said = self.refusal(*configure, "-DNAME=", FORMS["static"], *without("Protobuf"))
        self.assertIn("dtc::dtc is missing: it needs Protocol Buffers (libprotobuf-dev)", said)

    def test_an_optional_component_may_be_missing(self) -> None:
        said = self.do(*self.project("C", """
            find_package(dtc REQUIRED OPTIONAL_COMPONENTS teapot)
            message(STATUS "found ${dtc_FOUND} ${dtc_teapot_FOUND}")"""))
        self.assertIn("found 1 0", said)

    def test_a_later_version_or_another_major_one_is_refused(self) -> None:
        for version in ["0.9", "1.99", "99.0"]:
            said = self.refusal(*self.project("C", f"find_package(dtc {version} REQUIRED)"))
            self.assertIn(f'compatible with requested version "{version}"', said)
