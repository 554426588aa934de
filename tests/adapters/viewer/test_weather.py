"""Weather, time, smoke and flares, on flat ground at height 0 and 45 degrees north."""
import json
import math
import time
from collections.abc import Callable
from datetime import datetime, timezone

from page_socket import PATIENCE, Message, Page
from test_winter import vehicle
from viewing import Program, Viewing

EQUINOX_NOON = datetime(2021, 3, 20, 12, 7, tzinfo=timezone.utc).timestamp()  # By the sun, at Greenwich.
HOUR = 3600
STILL = {"wind_east": 0, "wind_north": 0}
OWN_WEATHER = """duration = 1
terrain.builtin = 'flat'
[environment]
time = 2021-03-20T12:07:00Z
rain = 3
[[smoke]]
source = "hc-pot"
at = [30, 30]
"""


class Watcher:
    """Keeps the sky and the visuals as a page does."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.sky: Message = {}
        self.visuals: dict[str, Message] = {}
        self.lamps: list[Message] = []
        self.heard: list[Message] = []
        # With no answer to the ground's updates, few tiles are made.
        page.send("eye", at=[0, 0, 20], number=1)
        self.until(lambda: self.sky)

    def until(self, holds: Callable[[], object]) -> None:
        end = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < end, f"what was wanted did not come; the sky is {self.sky}"
            self.heard.append(message := self.page.receive())
            if message["type"] == "sky":
                self.sky = message
            if message["type"] == "visuals":
                self.visuals.update({each["id"]: each for each in message["set"]})
                for gone in message["gone"]:
                    del self.visuals[gone]
                self.lamps = message["lamps"]

    def listen(self, states: int) -> list[Message]:
        """What comes about the environment, during so many states."""
        self.heard = []
        self.until(lambda: sum(each["type"] == "state" for each in self.heard) >= states)
        return [each for each in self.heard if each["type"] in ("sky", "visuals")]

    def sprites(self, kind: str) -> list[list[float]]:
        chosen = [each for each in self.visuals.values() if each["kind"] == kind]
        return [sprite for each in chosen for sprite in each["sprites"]]

    def skip(self, hours: int, **data: float) -> None:
        then = self.sky["time"] + hours * HOUR
        self.page.send("weather", data=data)
        self.page.send("skip", seconds=hours * HOUR)
        self.until(lambda: self.sky["time"] >= then)
        self.listen(10)


class Weather(Viewing):
    def watch(self, viewer: Program) -> Watcher:
        return Watcher(self.open(viewer))

    def flat(self, *options: str) -> Program:
        return self.view("flat", "--stall-time", "600", *options)

    def test_one_tab_sets_the_time_and_weather_for_all_until_a_reset(self) -> None:
        viewer = self.flat()
        first, other = self.watch(viewer), self.watch(viewer)
        start = other.sky
        self.assertEqual((start["rate"], start["weather"]["rain"], start["wetness"]), (0, 0, 0))
        self.assertGreater(start["sun"]["illuminance"], 30_000)
        first.page.send("time", time=EQUINOX_NOON)
        first.page.send("weather", data={"temperature": 3.5, "fog_height": 30, "fog_range": 100})
        for tab in (other, self.watch(viewer)):
            tab.until(lambda: tab.sky["haze"]["fogTop"] == 30)
            for part, expected in zip(tab.sky["sun"]["direction"], [0, -math.sqrt(0.5), math.sqrt(0.5)]):
                self.assertAlmostEqual(part, expected, delta=0.01)
            self.assertAlmostEqual(tab.sky["haze"]["fogExtinction"], -math.log(0.02) / 100, delta=1e-4)
            self.assertEqual(tab.sky["weather"],
                             {**start["weather"], "temperature": 3.5, "fog_height": 30, "fog_range": 100})
        first.page.send("time", rate=3600)
        other.until(lambda: other.sky["rate"] == 3600 and other.sky["time"] > EQUINOX_NOON + HOUR)
        first.page.send("reset")
        other.until(lambda: all(other.sky[key] == start[key] for key in ("time", "rate", "weather")))

    def test_a_bad_wish_names_its_fault_and_changes_nothing(self) -> None:
        viewer = self.flat()
        page, before = self.open(viewer), self.watch(viewer).sky
        wishes: list[tuple[str, Message, str]] = [
            ("time", {"time": 1e11}, "time"), ("time", {"time": "noon"}, "time"),
            ("time", {"rate": -1}, "rate"), ("weather", {}, "data must"),
            ("weather", {"data": [1]}, "data must"),
            ("weather", {"data": {"rain": 5, "sleet": 1}}, "sleet"),
            ("weather", {"data": {"rain": 5, "temperature": 900}}, "temperature"),
            ("weather", {"data": {"rain": "heavy"}}, "rain must"),
            ("weather", {"data": {"low_form": 9}}, "low_form"),
            ("skip", {"seconds": -1}, "seconds"), ("skip", {"seconds": 1e6}, "seconds"),
            ("smoke", {"name": "incense", "at": [0, 0]}, "incense"), ("smoke", {"name": "hc-pot"}, "at must"),
            ("flare", {"name": "hc-pot", "at": [0, 0]}, "hc-pot"), ("flare", {"at": [0, 0]}, "name must")]
        for kind, wish, cause in wishes:
            with self.subTest(kind=kind, wish=wish):
                self.assertIn(cause, page.notice_for(kind, **wish)["text"])
        after = self.watch(viewer)
        after.listen(10)
        self.assertEqual((after.sky, after.sprites("smoke"), after.lamps), (before, [], []))

    def test_smoke_drifts_downwind_and_hides_a_target_and_a_flare_shines_until_it_is_put_out(self) -> None:
        tab = self.watch(self.flat())
        tab.page.send("weather", data={"wind_east": 0, "wind_north": 6})
        tab.page.send("smoke", name="fog-oil", at=[40, 30])
        tab.page.send("flare", name="40mm", at=[-40, 30])
        tab.until(lambda: tab.lamps and any(y > 45 for _, y, *_ in tab.sprites("smoke")))
        self.assertEqual(len(tab.lamps), 1)
        self.assertAlmostEqual(tab.lamps[0]["at"][0], -40, delta=5)
        self.assertTrue(100 < tab.lamps[0]["at"][2] <= 180)
        for x, y, *_ in tab.sprites("smoke"):
            self.assertLess(abs(x - 40), y - 20)
        tab.page.send("putOut")
        tab.until(lambda: not tab.lamps and not tab.sprites("flare"))
        tab.page.send("pause", paused=True)

        def seen_along(x: float) -> float:
            tab.page.send("sight", **{"from": [x, 10, 1], "to": [x, 110, 1]})
            return float(tab.page.wait_for("sight")["transmittance"])
        self.assertLess(seen_along(40), 0.1)
        self.assertGreater(seen_along(0), 0.98)

    def test_a_vehicle_and_a_blast_raise_dust(self) -> None:
        tab = self.watch(self.flat())
        x, y, _ = vehicle(tab.page, "tank")["position"]
        tab.page.send("drive", vehicle="tank", throttle=1, steer=0, blade=0)
        tab.until(lambda: any(math.dist(each[:2], [x, y]) < 30 for each in tab.sprites("dust")))
        tab.page.send("blast", at=[-90, 60], tnt=20)
        tab.until(lambda: any(math.dist(each[:2], [-90, 60]) < 15 for each in tab.sprites("dust")))

    def test_drifting_clouds_are_only_moved_and_a_paused_world_sends_nothing(self) -> None:
        tab = self.watch(self.flat())
        tab.page.send("weather", data={"wind_east": 10, "wind_north": 0})
        tab.until(lambda: len(tab.sprites("cloud")) > 300)
        tab.listen(90)
        moves = [move for each in tab.listen(90) for move in each.get("moved", [])]
        self.assertGreater(len(moves), 20)
        for east, north, up in (move["by"] for move in moves):
            self.assertEqual((east > 0, north, up), (True, 0, 0))
        tab.page.send("pause", paused=True)
        tab.listen(90)
        self.assertEqual(tab.listen(30), [])

    def test_a_tab_gets_a_bounded_share_of_very_much_smoke(self) -> None:
        tab = self.watch(self.flat())
        for i in range(200):
            tab.page.send("smoke", name="wp-155mm", at=[20 * (i % 20), 20 * (i // 20)])
        tab.until(lambda: len(tab.visuals) > 200 and len(tab.sprites("smoke")) > 4000)
        start = time.monotonic()
        sizes = [len(json.dumps(each, separators=(",", ":"))) for each in tab.listen(90)]
        self.assertLess(sum(sizes), 600_000 * (time.monotonic() - start + 1))
        self.assertLessEqual(sum(len(each["sprites"]) for each in tab.visuals.values()), 8000)
        self.assertEqual(len(tab.lamps), 4)

    def test_rain_softens_the_ground_under_the_truck_frost_hardens_it_and_snow_settles(self) -> None:
        tab = self.watch(self.flat())

        def sinkage_at(x: float) -> float:
            tab.page.send("recover", vehicle="truck", at=[x, 40])
            vehicle(tab.page, "truck", lambda truck: abs(truck["position"][0] - x) < 1)
            tab.listen(45)
            return float(vehicle(tab.page, "truck")["figures"]["sinkage"])
        dry = sinkage_at(20)
        tab.skip(12, rain=20, humidity=95, low_cover=1, **STILL)
        self.assertGreater(tab.sky["wetness"], 0.7)
        self.assertGreater(sinkage_at(40), 1.5 * dry)
        tab.skip(96, rain=0, temperature=-15)
        self.assertGreater(tab.sky["frostDepth"], 0.1)
        self.assertLess(sinkage_at(60), dry)
        # 20 mm of water, at 50 to 300 kg/m3.
        tab.skip(10, snowfall=2)
        self.assertTrue(0.06 < tab.page.height(-60, 60) < 0.4)

    def test_a_store_brings_its_weather_back(self) -> None:
        viewer = self.flat("--store", "own.dtc")
        tab = self.watch(viewer)
        tab.skip(6, rain=4)
        viewer.stop()
        sky = self.watch(self.flat("--store", "own.dtc")).sky
        self.assertEqual((sky["time"], sky["weather"]), (tab.sky["time"], tab.sky["weather"]))
        self.assertAlmostEqual(sky["wetness"], tab.sky["wetness"], delta=0.02)

    def test_a_scenario_has_its_own_time_weather_and_smoke_which_a_reset_brings_back(self) -> None:
        (self.folder / "s.toml").write_text(OWN_WEATHER)
        tab = self.watch(self.view("s.toml", "--stall-time", "600"))
        for _ in range(2):
            tab.until(lambda: tab.sky["weather"]["rain"] == 3 and tab.sprites("smoke"))
            self.assertAlmostEqual(tab.sky["time"], EQUINOX_NOON, delta=PATIENCE)
            self.assertEqual(len([each for each in tab.visuals.values() if each["kind"] == "smoke"]), 1)
            tab.skip(1, rain=0)
            tab.page.send("reset")
