"""The installed headers, program and data."""
import os
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from workshop import BUILD, COMPONENTS, CXX, SOURCE, Workshop


class Files(Workshop):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = self.install()

    def test_every_public_header_is_installed_and_compiles_alone(self) -> None:
        folders = [SOURCE / "dtc", SOURCE / "capi", *SOURCE.glob("services/*"),
                   *(SOURCE / "adapters" / name for name in COMPONENTS)]
        public = {path.relative_to(root.parent) for folder in folders for root in folder.rglob("include")
                  for path in root.rglob("*.h*")}
        self.assertEqual({path.relative_to(self.prefix) for path in self.prefix.glob("include/**/*.h*")},
                         public)
        commands = []
        for header in public:
            compiler = [os.environ["CC"], "-std=c99"] if header.suffix == ".h" else CXX
            source = "_".join(header.parts) + (".c" if header.suffix == ".h" else ".cpp")
            (self.folder / source).write_text(f"#include <{header.relative_to('include')}>\n")
            eigen = self.do("pkg-config", "--cflags", "eigen3").split() if header.stem == "eigen" else []
            commands.append([*compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "-Imoved/include",
                             *(flag.replace("-I", "-isystem", 1) for flag in eigen), "-fsyntax-only", source])
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda command: self.do(*command), commands))

    def test_nothing_names_the_source_the_build_or_the_first_prefix(self) -> None:
        # The compiler writes the places of the sources into debugging information.
        self.do("cmake", "--install", BUILD, "--strip", "--prefix", "stripped")
        files = [path for path in (self.folder / "stripped").rglob("*") if path.is_file()]
        places = [re.escape(bytes(place)) + rb"\b" for place in (SOURCE, BUILD, self.folder)]
        pattern = re.compile(b"|".join(places))
        self.assertGreater(len(files), 50)
        self.assertEqual([path for path in files if pattern.search(path.read_bytes())], [])

    def test_the_schemas_compile(self) -> None:
        names = [str(path.relative_to(SOURCE)) for path in SOURCE.glob("proto/**/*.proto")]
        self.do("protoc", f"--proto_path={self.prefix}/share/dtc", "--descriptor_set_out=set", *names)
        self.assertIn(b"Envelope", (self.folder / "set").read_bytes())

    @unittest.skipUnless("dtcsim" in COMPONENTS, "dtcsim is not built")
    def test_dtcsim_runs_the_demo(self) -> None:
        self.do(self.prefix / "bin/dtcsim", "run", self.prefix / "share/dtc/scenarios/demo.toml",
                "--out", "out")
        self.assertEqual((self.folder / "out/picture.png").read_bytes()[:4], b"\x89PNG")
