"""Summer and winter, on flat ground at height 0."""
import time
from collections.abc import Callable

from page_socket import PATIENCE, Message, Page
from test_saving import a_while_on
from viewing import Viewing

ROUGH = 0.031  # m by which the snow's depth varies, unless the rules say otherwise.
OWN_WINTER = """duration = 1
terrain.builtin = 'flat'
[snow]
depth = 0.2
roughness = 0
plough = "none"
[[snow.region]]
box = [[20, 20], [60, 60]]
blend = 0
depth = 0.5
plough = "all"
"""


def winter_of(page: Page, holds: Callable[[Message], object] = lambda _: True) -> Message:
    """Takes the tiles as a page would, until it is told of such a winter."""
    page.send("eye", at=[0, 0, 500], number=1)
    end = time.monotonic() + PATIENCE
    while (message := page.receive())["type"] != "winter" or not holds(message):
        assert time.monotonic() < end, "the winter that was wanted did not come"
        page.send("applied")  # Also for those that an earlier wait has passed over.
    return message


def vehicle(page: Page, name: str, holds: Callable[[Message], object] = lambda _: True) -> Message:
    def among(state: Message) -> Message:
        return dict(next(each for each in state["vehicles"] if each["name"] == name))
    return among(page.wait_for("state", lambda state: holds(among(state))))


class Winter(Viewing):
    def test_one_tab_turns_the_season_for_all_and_for_those_that_come_later(self) -> None:
        viewer = self.view("flat")
        page, other = self.open(viewer), self.open(viewer)
        self.assertEqual(winter_of(other)["season"], "summer")
        page.send("winter", on=True, depth=0.6)
        winter = winter_of(other, lambda winter: winter["depth"] > 0.5)
        self.assertEqual((winter["on"], winter["season"], winter["depth"]), (True, "winter", 0.6))
        self.assertEqual(winter_of(self.open(viewer)), winter)
        self.assertAlmostEqual(other.height(30, 30), 0.6, delta=ROUGH)
        page.send("winter", on=False)
        self.assertFalse(winter_of(other)["on"])
        self.assertEqual(other.height(30, 30), 0)

    def test_a_bad_wish_names_its_fault_and_leaves_the_summer(self) -> None:
        page = self.open(self.view("flat"))
        wishes: list[tuple[Message, str]] = [
            ({}, "on must"), ({"on": True, "depth": 2.1}, "depth"), ({"on": True, "depth": -1}, "depth")]
        for wish, cause in wishes:
            self.assertIn(cause, page.notice_for("winter", **wish)["text"])
        self.assertEqual(page.height(30, 30), 0)

    def test_a_vehicle_sinks_in_sprays_and_is_on_the_soil_again_in_summer(self) -> None:
        page = self.open(self.view("flat"))
        page.send("winter", on=True, depth=0.4)
        x, y, _ = vehicle(page, "tank", lambda tank: tank["figures"]["snow"] > 0.3)["position"]
        page.send("drive", vehicle="tank", throttle=0.5, steer=0, blade=0)
        plume = page.wait_for("state", lambda state: state["plumes"])["plumes"][0]
        self.assertAlmostEqual(abs(plume["at"][0] - x), 2.85 / 2, delta=0.2)
        self.assertGreater(plume["velocity"][2], 0)
        vehicle(page, "tank", lambda tank: tank["position"][1] > y + 8)
        page.send("pause", paused=True)
        page.wait_for("state", lambda state: state["paused"] and not state["plumes"])
        # 0.4 m at 200 kg/m3 is 0.16 m at the 500 kg/m3 that a vehicle leaves. The soil gives a little too.
        self.assertAlmostEqual(vehicle(page, "tank")["position"][2], 0.15, delta=0.05)
        self.assertAlmostEqual(page.height(x + 2.85 / 2, y + 4), 0.15, delta=0.05)
        self.assertAlmostEqual(page.height(x, y + 4), 0.4, delta=ROUGH)
        page.send("winter", on=False)
        page.wait_for_height(x, y + 4, lambda height: height < 0.05)
        vehicle(page, "tank", lambda tank: abs(tank["position"][2]) < 0.05)

    def test_the_dozer_ploughs_a_lane_and_heaps_the_snow_before_it(self) -> None:
        page = self.open(self.view("flat"))
        page.send("winter", on=True, depth=0.3)
        page.send("drive", vehicle="dozer", throttle=0, steer=0, blade=-0.5)
        x, y, _ = vehicle(page, "dozer", lambda dozer: dozer["figures"]["blade"]["height"] < 0.03)["tool"]
        page.send("drive", vehicle="dozer", throttle=1, steer=0, blade=0)
        vehicle(page, "dozer", lambda dozer: dozer["tool"][1] > y + 4)
        page.send("pause", paused=True)
        page.wait_for("state", lambda state: state["paused"])
        self.assertLess(page.height(x, y + 3), 0.06)
        self.assertGreater(page.height(x, vehicle(page, "dozer")["tool"][1] + 0.3), 0.45)

    def test_the_journal_and_a_save_have_the_season_and_a_reset_ends_it(self) -> None:
        page = self.open(self.view("flat"))
        a_while_on(page)
        page.send("winter", on=True, depth=0.5)
        depth = page.wait_for_height(30, 30, lambda height: height > 0.4)
        page.notice_for("save")
        self.assertEqual(self.open(self.view("flat", "--store", "ground.dtc")).height(30, 30), depth)
        in_winter = a_while_on(page)
        a_while_on(page)
        page.send("reset")
        page.wait_for_height(30, 30, lambda height: height == 0)
        for moment, height in [(in_winter, depth), (0, 0), (in_winter, depth), (None, 0)]:
            page.send("scrub", time=moment)
            winter_of(page, lambda winter: winter["on"] == (height > 0))
            self.assertEqual(page.height(30, 30), height)
            if moment is not None:
                self.assertIn("the past", page.notice_for("winter", on=True)["text"])

    def test_a_scenario_starts_in_its_own_winter_which_the_switch_and_a_reset_bring_back(self) -> None:
        (self.folder / "s.toml").write_text(OWN_WINTER)
        page = self.open(self.view("s.toml"))
        winter = winter_of(page)
        self.assertEqual((winter["depth"], winter["ploughed"]), (0.2, "none"))

        def check_depths(outside: float, inside: float) -> None:
            page.wait_for_height(-40, 40, lambda height: abs(height - outside) < 1e-6)
            self.assertAlmostEqual(page.height(40, 40), inside)
        check_depths(0.2, 0.5)
        page.send("winter", on=False)
        check_depths(0, 0)
        page.send("winter", on=True, depth=0.3)
        check_depths(0.3, 0.6)
        page.send("reset")
        check_depths(0.2, 0.5)
        page.send("winter", on=False)
        check_depths(0, 0)
        page.send("scrub", time=0)
        check_depths(0.2, 0.5)

    def test_a_scripted_vehicle_that_stopped_on_snow_does_not_float_in_summer(self) -> None:
        (self.folder / "s.toml").write_text(
            OWN_WINTER + "[[vehicle]]\nmodel = 'car'\nspeed = 2\npath = [[30, 40], [50, 40]]\n")
        page = self.open(self.view("s.toml"))
        page.wait_for("state", lambda state: state["time"] > 1.1)
        car = next(each for each in page.wait_for("state")["vehicles"] if "figures" not in each)
        self.assertGreater(car["position"][2], 0.1)
        page.send("winter", on=False)
        vehicle(page, car["name"], lambda car: abs(car["position"][2]) < 0.05)
