"""What the tests of the packaging share: a folder outside the checkout, an installation in it, and hosts."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
HOSTS = Path(__file__).resolve().parent / "hosts"
BUILD = Path(os.environ["DTC_BUILD"])
COMPONENTS = set(os.environ["DTC_COMPONENTS"].split())
ADAPTERS = sorted(COMPONENTS - {"core", "dtc", "dtcsim"})
CXX = [*os.environ.get("CMAKE_CXX_COMPILER_LAUNCHER", "").split(), os.environ["CXX"], "-std=c++20"]


def without(*packages: str) -> list[str]:
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


def cache_of(build: Path) -> dict[str, str]:
    return dict(re.findall(r"^([\w-]+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.MULTILINE))


SETTINGS = cache_of(BUILD)
LIBDIR = SETTINGS["CMAKE_INSTALL_LIBDIR"]
VERSION = SETTINGS["CMAKE_PROJECT_VERSION"]
WITHOUT_ADAPTERS_PACKAGES = without("assimp", "CLI11", "fmt", "GDAL", "gRPC", "nlohmann_json",
                                    "OpenSceneGraph", "PkgConfig", "PROJ", "SQLite3", "tomlplusplus")


def snippet(language: str, word: str, page: str = "packaging.md") -> str:
    """The page's one block of code that has this word."""
    blocks = re.findall(f"```{language}\n(.*?)```", (SOURCE / "docs" / page).read_text(), re.DOTALL)
    [block] = [block for block in blocks if word in block]
    return str(block)


class Workshop(unittest.TestCase):
    """Each test has a new folder, in which its commands run."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="dtc-package-")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)
        # With paths relative to the folder, ccache serves the next run.
        self.environment = {**os.environ, "CCACHE_BASEDIR": str(self.folder), "CCACHE_NOHASHDIR": "1"}

    def attempt(self, *words: str | Path) -> tuple[int, str]:
        done = subprocess.run(words, cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return done.returncode, done.stdout

    def do(self, *words: str | Path) -> str:
        status, output = self.attempt(*words)
        self.assertEqual(status, 0, f"{' '.join(map(str, words))}\n{output}")
        return output

    def refusal(self, *words: str | Path) -> str:
        """What a command that must fail says, on one line."""
        status, output = self.attempt(*words)
        self.assertNotEqual(status, 0, output)
        return " ".join(output.split())

    def install(self) -> Path:
        """Installs under DESTDIR, and moves the result to a place that the installation never knew."""
        self.do("env", f"DESTDIR={self.folder}/stage", "cmake", "--install", BUILD, "--prefix", "/opt/first")
        prefix = (self.folder / "stage/opt/first").rename(self.folder / "moved")
        self.assertEqual([path for path in (self.folder / "stage").rglob("*") if path.is_file()], [])
        self.environment["CMAKE_PREFIX_PATH"] = str(prefix)
        self.environment["PKG_CONFIG_PATH"] = str(prefix / LIBDIR / "pkgconfig")
        return prefix

    def use_libraries(self, folder: Path) -> None:
        self.environment.update(PKG_CONFIG_PATH=str(folder / "pkgconfig"), LD_LIBRARY_PATH=str(folder))

    def copy_source(self, folder: Path) -> None:
        """All of the working tree that a build without the tests reads."""
        for name in ["adapters", "capi", "docs", "dtc", "proto", "samples", "services"]:
            shutil.copytree(SOURCE / name, folder / name)
        for name in ["CMakeLists.txt", "CMakePresets.json", "README.md"]:
            shutil.copy(SOURCE / name, folder)

    def project(self, languages: str, body: str) -> list[str]:
        """Writes a project beside a copy of the hosts. Gives the command that configures it in build/."""
        shutil.copytree(HOSTS, self.folder / "consumer", dirs_exist_ok=True)
        (self.folder / "consumer/CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.25)\nproject(consumer LANGUAGES {languages})\n{body}")
        return ["cmake", "-S", "consumer", "-B", "build"]

    def build(self, folder: str | Path = "build") -> None:
        self.do("cmake", "--build", folder, "--parallel", str(os.cpu_count()))

    def loaded_by(self, program: str | Path) -> set[str]:
        """The shared libraries that it loads, directly or not, such as libm."""
        listing = self.do("ldd", program)
        self.assertNotIn("not found", listing)
        return set(re.findall(r"^\s*(lib\S+?)\.so", listing, re.MULTILINE))

    def check_crater(self, *command: str | Path) -> None:
        """The hosts set off 100 kg of TNT on dry sand. Cooper's relation in docs/soil.md gives the depth."""
        match = re.search(r"depth (\S+) m", self.do(*command))
        assert match
        efficiency = 0.5
        self.assertAlmostEqual(float(match[1]), 0.385 * (2 * efficiency * 100) ** (1 / 3) / 2, delta=0.05)
