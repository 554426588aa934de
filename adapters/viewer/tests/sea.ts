import assert from "node:assert/strict";

import type { Vec2, Vec3 } from "../page/messages";
import { eventually } from "./harness/eventually";
import { assertWithin } from "./harness/ground";
import { Server } from "./harness/server";
import { story } from "./harness/session";
import type { Tab } from "./harness/tab";

/** A calm, so that the wake is the only wave until a test raises the swell. */
const coast = `duration = 1.0
terrain.builtin = "coast"
[sea]
wind_speed = 0.0
swells = [{height = 0.0, period = 9.0, from = 180.0}]
`;

/** The vertices that the page hands the graphics card within some m of a place, over water. */
function drawnNear({ page }: Tab, [x, y]: Vec2, radius: number): Promise<Vec3[]> {
  return page.evaluate(
    ([x = 0, y = 0, radius = 0]) => {
      const geometry = window.dtc.stage?.sea.drawn?.mesh.geometry;
      if (!geometry) throw new Error("no sea is drawn");
      const [at, water] = [geometry.getAttribute("position"), geometry.getAttribute("water")];
      return Array.from({ length: at.count }, (_, i) => [at.getX(i), at.getY(i), at.getZ(i)] as const)
        .filter((vertex, i) => i % 7 === 0 && water.getX(i) > 0 && Math.hypot(vertex[0] - x, vertex[1] - y) < radius)
        .slice(0, 1000);
    },
    [x, y, radius],
  );
}

/** In a pause. The waves must be high enough that a flat or a stale mesh would fail. */
async function assertAgrees(tab: Tab, place: Vec2, tolerance: number, what: string): Promise<void> {
  const viewpoint = { eye: [place[0], place[1] - 3, 3], look: [...place, 0], above: false } as const;
  await tab.page.evaluate((viewpoint) => window.dtc.lookFrom(viewpoint), viewpoint);
  await eventually(async () => {
    const drawn = await drawnNear(tab, place, 8);
    assertWithin(drawn.length, 200, 1000, `the number of vertices in ${what}`);
    const places = drawn.map(([x, y]): Vec2 => [x, y]);
    const heights = await tab.page.evaluate((places) => window.dtc.probe(places, true), places);
    const gap = Math.max(...drawn.map(([, , z], i) => Math.abs(z - (heights[i] ?? NaN))));
    const relief = Math.max(...drawn.map(([, , z]) => z)) - Math.min(...drawn.map(([, , z]) => z));
    assertWithin(gap, 0, tolerance, `the gap between the drawn sea and the queries in ${what}`);
    assertWithin(relief, 3 * tolerance, 5, `the relief of ${what}`);
  });
}

story(
  "The sea",
  () => new Server(coast),
  (test) => {
    test("the keys steer the boat, and what is drawn of its wake agrees with the queries", async (tab) => {
      await tab.says("#readings", /Draught\s+\d\d cm/);
      const start = (await tab.vehicle("boat")).position;
      await tab.hold("KeyW", async () => {
        await tab.vehicle("boat", ({ position }) => Math.hypot(position[0] - start[0], position[1] - start[1]) > 35);
        await tab.page.keyboard.press("KeyP");
        await tab.state(({ paused }) => paused);
      });
      const [x, y] = (await tab.vehicle("boat")).position;
      // Its waves under about 3 m long are too short for the mesh of low quality.
      await assertAgrees(tab, [x + 0.25 * (start[0] - x), y + 0.25 * (start[1] - y)], 0.05, "the wake");
    });

    test("the drawn swell agrees with the queries, off the shore and in the surf", async (tab) => {
      await tab.unfold("Sea");
      await tab.page.getByRole("slider", { name: "Swell" }).fill("3");
      await tab.says("#sea-figures", /height\s+3\.0 m\s+Peak period\s+9\.\d s/);
      await assertAgrees(tab, [60, -600], 0.001, "the open sea");
      await assertAgrees(tab, [60, -75], 0.001, "the surf");
    });

    test("the blast tool raises a spout where the water is clicked", async (tab) => {
      await tab.page.keyboard.press("KeyB");
      await tab.page.mouse.click(320, 170);
      await tab.page.waitForFunction(() => window.dtc.stage?.sea.drawn?.spouts.puffs.object.visible);
      const [spout] = (await tab.page.evaluate(() => window.dtc.stage?.sea.surface.frame?.spouts)) ?? [];
      assertWithin(spout && Math.hypot(spout.at[0] - 60, spout.at[1] + 75), 0, 1, "its m from the click");
    });

    test("a second tab, under water, has the same sea, and freezes it for both", async (tab, session) => {
      // A software renderer has too little time for two tabs, and this one keeps up without frames.
      await tab.page.evaluate(() => {
        if (window.dtc.stage) window.dtc.stage.draw = () => undefined;
      });
      const second = await session.open("&eye=60,-600,-8&look=60,-590,0");
      await second.page.waitForFunction(() => window.dtc.stage?.sea.isSubmerged);
      await second.unfold("Sea");
      await second.says("#swell-value", /3\.0 m/);
      await second.page.getByRole("checkbox", { name: "Frozen" }).check();
      await eventually(async () => {
        assert.ok(await tab.page.getByRole("checkbox", { name: "Frozen" }).isChecked());
        for (const each of [tab, second]) {
          const heights = (await drawnNear(each, [0, 0], 2000)).map(([, , z]) => z);
          assert.deepEqual([...new Set(heights)], [0]);
        }
      });
    });
  },
);
