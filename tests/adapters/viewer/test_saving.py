"""Save, resume, reset and scrub, on flat ground at height 0."""
import signal

from page_socket import Page
from viewing import Viewing


def a_while_on(page: Page) -> float:
    """Lets the journal's time go on, and gives it."""
    later = page.wait_for("state")["journal"]["last"] + 0.2
    return float(page.wait_for("state", lambda state: state["journal"]["last"] > later)["journal"]["last"])


class Saving(Viewing):
    def lowest_change(self, *words: str) -> float:
        """Of the ground that another command of dtcsim ends with."""
        self.dtcsim(*words, "--out", "out", "--picture-width", "160")
        lines = (self.folder / "out/after.obj").read_text().splitlines()
        return min(float(line.split()[3]) for line in lines if line.startswith("v "))

    def test_each_save_is_a_new_store_that_run_and_view_resume(self) -> None:
        (self.folder / "saves").mkdir()
        (self.folder / "s.toml").write_text("duration = 0\nterrain.builtin = 'flat'")
        page = self.open(self.view("s.toml", "--save-folder", "saves"))
        depth = page.dig_crater(20, 20)
        self.assertEqual(page.notice_for("save")["text"], f"Saved to {self.folder}/saves/ground.dtc")
        page.dig_crater(30, 20)
        self.assertEqual(page.notice_for("save")["text"], f"Saved to {self.folder}/saves/ground-2.dtc")
        lowest = self.lowest_change("run", "s.toml", "--store", "saves/ground.dtc")
        self.assertAlmostEqual(lowest, depth, delta=0.05)
        resumed = self.open(self.view("s.toml", "--store", "saves/ground.dtc"))
        self.assertEqual((resumed.height(20, 20), resumed.height(30, 20)), (depth, 0))

    def test_a_save_that_fails_says_so_and_loses_nothing(self) -> None:
        (self.folder / "saves").mkdir()
        page = self.open(self.view("flat", "--save-folder", "saves"))
        depth = page.dig_crater(20, 20)
        (self.folder / "saves").rmdir()
        notice = page.notice_for("save")
        self.assertEqual(notice["severity"], "error")
        self.assertIn("saves", notice["text"])
        self.assertEqual(page.height(20, 20), depth)

    def test_either_signal_saves_to_the_store_which_resumes_and_replays(self) -> None:
        depths: dict[int, float] = {}
        for x, number in [(20, signal.SIGINT), (30, signal.SIGTERM), (40, signal.SIGTERM)]:
            viewer = self.view("flat", "--store", "g.dtc")
            page = self.open(viewer)
            self.assertEqual({at: page.height(at, 20) for at in depths}, depths)
            depths[x] = page.dig_crater(x, 20)
            viewer.stop(number)
        self.assertAlmostEqual(self.lowest_change("replay", "g.dtc"), min(depths.values()), delta=0.05)

    def test_a_store_of_another_terrain_is_refused_and_left_as_it_was(self) -> None:
        viewer = self.view("flat", "--store", "g.dtc")
        depth = self.open(viewer).dig_crater(20, 20)
        viewer.stop()
        self.assertIn("terrain", self.dtcsim("view", "valley", "--port", "0", "--store", "g.dtc", status=1))
        self.assertAlmostEqual(self.lowest_change("replay", "g.dtc"), depth, delta=0.05)

    def test_a_scrub_shows_every_tab_the_past_which_cannot_be_changed(self) -> None:
        viewer = self.view("flat")
        page, other = self.open(viewer), self.open(viewer)
        first = page.dig_crater(20, 20)
        page.notice_for("save")  # The journal now has the first crater whole.
        between = a_while_on(page)
        a_while_on(page)
        second = page.dig_crater(30, 20)
        for time, heights in [(between, (first, 0)), (0, (0, 0)), (None, (first, second))]:
            page.send("scrub", time=time)
            other.wait_for("state", lambda state: state["paused"] and state["journal"].get("at") == time)
            self.assertEqual((other.height(20, 20), other.height(30, 20)), heights)
            if time is not None:
                self.assertIn("the past", page.notice_for("blast", at=[0, 20], tnt=5)["text"])

    def test_a_reset_clears_the_ground_and_the_journal_keeps_what_was(self) -> None:
        page = self.open(self.view("flat"))
        depth = page.dig_crater(20, 20)
        page.send("pause", paused=True)
        before = page.wait_for("state", lambda state: state["paused"])["journal"]["last"]
        page.send("reset")
        page.wait_for_height(20, 20, lambda height: height == 0)
        page.send("scrub", time=before)
        page.wait_for("state", lambda state: "at" in state["journal"])
        self.assertEqual(page.height(20, 20), depth)
