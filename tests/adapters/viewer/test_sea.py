"""The sea and the boat, on the built-in coast, whose beach faces south from the origin."""
import math
import struct

from page_socket import Message, Page
from test_winter import vehicle
from viewing import DTCSIM, Program, Viewing

COAST = """duration = 1
terrain.builtin = 'coast'
[sea]
wind_speed = 0
"""
SWELL = COAST + "swells = [{height = 1, period = 9, from = 180}]\n"
WEIGHT = 5000 * 9.80665  # N, of the boat in docs/viewer.md.


def mesh_of(page: Page, at: list[float], side: int) -> tuple[int, list[tuple[float, ...]]]:
    """The number of corners that came with it, and its vertices in the world, by page/sea-frame.ts."""
    page.send("seaView", at=at, columns=side, rows=side)
    data = page.wait_for("ground", lambda message: message["bytes"][:4] == b"sea\0")["bytes"]
    origin = struct.unpack_from("<3d", data, 12)
    offset, counts = 36, []
    for size in (20, 24, 4, 0):  # Trains, spouts, corners, vertices.
        counts.append(struct.unpack_from("<I", data, offset)[0])
        offset += 4 + size * counts[-1]
    vertices = struct.iter_unpack("<3f12x", data[offset:])
    return counts[2], [tuple(map(sum, zip(each, origin))) for each in vertices]


def sea_of(page: Page, **wanted: object) -> Message:
    found = page.wait_for("state", lambda state: state["sea"] and wanted.items() <= state["sea"].items())
    return dict(found["sea"])


def heading_of(boat: Message) -> float:
    """Degrees counter-clockwise from east."""
    return math.degrees(2 * math.atan2(*boat["orientation"][2:])) % 360


class Sea(Viewing):
    def view_of(self, scenario: str, *words: str) -> Program:
        (self.folder / "s.toml").write_text(scenario)
        return self.view("s.toml", *words)

    def test_without_a_sea_there_is_no_boat_no_mesh_and_nothing_to_set(self) -> None:
        page = self.open(self.view_of("duration = 1\nterrain.builtin = 'flat'\n"))
        state = page.wait_for("state")
        self.assertIsNone(state["sea"])
        self.assertEqual([each["id"] for each in state["vehicles"]], ["truck", "tank", "dozer"])
        self.assertEqual(mesh_of(page, [0, 0, 10], 8), (0, []))
        self.assertIn("there is no sea", page.notice_for("sea", level=1)["text"])
        self.assertIn("no vehicle 'boat'", page.notice_for("recover", vehicle="boat")["text"])

    def test_bad_values_are_named_and_change_nothing(self) -> None:
        page = self.open(self.view_of(SWELL))
        before = sea_of(page)
        view = {"at": [0, 0, 9], "columns": 8, "rows": 8}
        cases: list[tuple[str, Message, str]] = [
            ("sea", {"level": 1e9}, "level"),
            ("sea", {"level": 2, "swell": -1}, "swell"),
            ("sea", {"spectrum": "choppy"}, "spectrum must be pierson-moskowitz, jonswap or measured"),
            ("sea", {"spectrum": "measured", "level": 2}, "a measured spectrum needs"),
            ("sea", {"frozen": 1}, "frozen must be true or false"),
            ("seaView", view | {"columns": 100_000}, "columns"),
            ("seaView", view | {"rows": 0}, "rows"),
            ("seaView", view | {"at": [0, 0]}, "at must be"),
            ("probe", {"id": 1, "at": [], "sea": "yes"}, "sea must be"),
        ]
        for kind, fields, words in cases:
            with self.subTest(fields):
                self.assertIn(words, page.notice_for(kind, **fields)["text"])
        self.assertEqual(sea_of(page), before)

    def test_triangles_come_once_and_the_vertices_lie_on_the_surface(self) -> None:
        page = self.open(self.view_of(SWELL))
        page.send("pause", paused=True)
        page.wait_for("state", lambda state: state["paused"])
        self.assertGreater(mesh_of(page, [50, -600, 5], 128)[0], 0)
        corners, vertices = mesh_of(page, [50, -600, 5], 128)
        self.assertEqual((corners, len(vertices)), (0, 128 * 128))
        near = vertices[:5000:10]
        page.send("probe", id=1, at=[each[:2] for each in near], sea=True)
        heights = page.wait_for("heights")["heights"]
        self.assertGreater(max(heights) - min(heights), 0.05)
        self.assertLess(max(abs(height - each[2]) for height, each in zip(heights, near)), 0.002)

    def test_a_store_keeps_the_sea_and_a_reset_brings_back_the_first(self) -> None:
        viewer = self.view_of(COAST, "--store", "s.dtc")
        page = self.open(viewer)
        page.send("sea", level=1.5, swell=2, spectrum="jonswap")
        sea_of(self.open(viewer), level=1.5, swell=2, spectrum="jonswap", height=2)
        viewer.stop()
        page = self.open(self.view_of("duration = 1\nterrain.builtin = 'coast'\n", "--store", "s.dtc"))
        sea_of(page, level=1.5, swell=2)
        page.send("sea", level=-1)
        sea_of(page, level=-1)
        page.send("reset")
        sea_of(page, level=1.5)
        self.assertGreater(vehicle(page, "boat")["figures"]["water"], 2)

    def test_a_stealth_sees_a_peers_sea_and_cannot_change_it(self) -> None:
        (self.folder / "run.toml").write_text(SWELL)
        run = self.start(DTCSIM, "run", "run.toml", "--out", "out", "--udp-serve", "0", "--stay", "inf")
        place = run.prints(r"Live on UDP (.*)\n")
        page = self.open(self.view_of("duration = 1\nterrain.builtin = 'coast'\n", "--udp", place))
        sea_of(page, swell=1, height=1)
        self.assertIn("only watches", page.notice_for("sea", level=1)["text"])

    def test_the_boat_floats_turns_runs_aground_and_is_towed_off(self) -> None:
        page = self.open(self.view_of(COAST))
        page.wait_for("state", lambda state: state["time"] > 4)
        for name in ("truck", "tank", "dozer"):
            self.assertGreater(vehicle(page, name)["position"][2], 0.5)
        self.assertAlmostEqual(vehicle(page, "boat")["figures"]["force"][2], WEIGHT, delta=0.02 * WEIGHT)
        page.send("recover", vehicle="boat", at=[0, -70])
        page.send("drive", vehicle="boat", throttle=1, steer=0, blade=0)
        vehicle(page, "boat", lambda boat: boat["figures"]["speed"] > 3)
        beached = vehicle(page, "boat",
                          lambda boat: boat["figures"]["blocked"] and abs(boat["figures"]["speed"]) < 0.05)
        self.assertLess(beached["figures"]["water"], 0.6)
        page.send("recover", vehicle="boat")
        page.send("drive", vehicle="boat", throttle=1, steer=1, blade=0)
        afloat = vehicle(page, "boat", lambda boat: abs(heading_of(boat) - heading_of(beached)) > 45)
        self.assertFalse(afloat["figures"]["blocked"])
        self.assertGreater(heading_of(afloat), heading_of(beached))
