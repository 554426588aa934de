import assert from "node:assert/strict";

import type { Vec2 } from "../page/messages";
import { eventually } from "./harness/eventually";
import { around, assertAgrees, assertStanding, assertWithin, coreHeights, drawnHeights } from "./harness/ground";
import { gauges, highest, lowest } from "./harness/ground";
import { flat, Server } from "./harness/server";
import { story } from "./harness/session";
import type { Driven, Tab } from "./harness/tab";

// Soft enough for a track's rut to be deeper than the error budget.
const meadow = `${flat}[[soil]]\nname = "sandy-loam"\nlike = "sandy-loam"\nkphi = 400000.0\n`;

const isStill = ({ figures }: Driven): boolean => Math.abs(figures.speed) < 0.02;
const headingOf = ({ orientation: [x, y, z, w] }: Driven): number =>
  Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));

/** The vehicles are parked facing north. Gives the place where it started. */
async function driveNorth(tab: Tab, id: string, key: string, metres: number): Promise<Vec2> {
  const [x, y] = (await tab.vehicle(id)).position;
  await tab.hold(key, () => tab.vehicle(id, ({ position }) => position[1] > y + metres));
  await tab.vehicle(id, isStill);
  return [x, y];
}

story(
  "Driving on flat ground",
  () => new Server(meadow),
  (test) => {
    test("the first view is from behind the vehicles, in low quality for a software renderer", async (tab) => {
      const [x, y] = (await tab.vehicle("tank")).position;
      const camera = await tab.camera();
      assertWithin(camera.x, x - 1, x + 1, "the camera's x");
      assertWithin(camera.y, y - 40, y - 8, "the camera's y");
      assert.equal(await tab.page.locator("#quality").inputValue(), "low");
      await assertStanding(tab);
    });

    for (const [id, choice, key] of [
      ["truck", "Digit1", "KeyW"],
      ["tank", "Digit2", "ArrowUp"],
    ] as const) {
      test(`the ${id} leaves two ruts, which the page draws as the core has them`, async (tab) => {
        await tab.page.keyboard.press(choice);
        const [x, y] = await driveNorth(tab, id, key, 6);
        await assertAgrees(tab, around([x, y + 4], 3));
        const across = [-gauges[id] / 2, 0, gauges[id] / 2].map((offset) => [x + offset, y + 4] as const);
        const [left, middle, right] = await drawnHeights(tab, across);
        assertWithin(left, -0.4, -0.025, "the left rut");
        assertWithin(right, -0.4, -0.025, "the right rut");
        assertWithin(middle, -0.02, 0.03, "the ground between the ruts");
      });
    }

    test("the gauges show that the soil bears the tank's 60 tonnes", async (tab) => {
      await eventually(async () => {
        const [load] = await tab.says("#readings", /sandy-loam[^]*Slip[^]*Sinkage\s+[1-9][^]*Load\s+([\d.]+) kN/);
        assertWithin(load, 0.98 * 60 * 9.80665, 1.02 * 60 * 9.80665, "the load");
      });
    });

    test("the dozer's blade cuts, pushes a pile, and rises again", async (tab) => {
      await tab.button("dozer").click();
      const blade = ({ figures }: Driven) => figures.blade ?? { height: NaN, carried: NaN };
      await tab.hold("KeyF", () => tab.vehicle("dozer", (dozer) => blade(dozer).height < -0.08));
      const { tool: [x, y] = [NaN, NaN] } = await tab.vehicle("dozer");
      await tab.hold("KeyW", () => tab.vehicle("dozer", (dozer) => blade(dozer).carried > 500));
      await tab.vehicle("dozer", isStill);
      await tab.says("#readings", /Blade height\s+-\d+ cm[^]*Soil pushed\s+[1-9]/);
      const { tool: [, stop] = [NaN, NaN] } = await tab.hold("KeyR", () =>
        tab.vehicle("dozer", (dozer) => blade(dozer).height > 0.8),
      );
      const heights = await assertAgrees(tab, { min: [x - 1, y], max: [x + 1, stop + 2] });
      assertWithin(lowest(heights), -1, -0.08, "the cut");
      assertWithin(highest(heights), 0.15, 1.5, "the pile");
      await assertStanding(tab);
    });

    test("the keys steer, and the chase camera swings in behind", async (tab) => {
      await tab.button("tank").click();
      await tab.hold("KeyA", () => tab.vehicle("tank", (tank) => headingOf(tank) > 2));
      await eventually(async () => {
        const [tank, camera] = [await tab.vehicle("tank"), await tab.camera()];
        const view = Math.atan2(tank.position[1] - camera.y, tank.position[0] - camera.x);
        assertWithin(Math.cos(view - headingOf(tank)), 0.999, 1, "the camera's alignment");
      });
    });

    test("the mouse orbits and zooms, and cannot put the camera under the ground", async (tab) => {
      const [x, y] = (await tab.vehicle("tank")).position;
      const before = await tab.camera();
      await tab.page.mouse.move(250, 280);
      await tab.page.mouse.wheel(0, 250); // Five notches: Chromium divides this by the tests' scale factor.
      await tab.page.mouse.down();
      await tab.page.mouse.move(450, 20, { steps: 2 });
      await tab.page.mouse.up();
      await eventually(async () => {
        const after = await tab.camera();
        assertWithin(Math.hypot(after.x - x, after.y - y), 40, 45, "the distance");
        assertWithin(Math.hypot(after.x - before.x, after.y - before.y), 40, 70, "the way round");
        assertWithin(after.above, 0.4, 1.5, "the height");
      });
    });

    test("a vehicle stops when the window loses the focus, and typing does not drive it", async (tab) => {
      await tab.page.keyboard.press("Digit1");
      await tab.hold("KeyS", async () => {
        await tab.vehicle("truck", ({ figures }) => figures.speed < -0.5);
        await tab.page.evaluate(() => window.dispatchEvent(new Event("blur")));
        await tab.vehicle("truck", isStill);
      });
      await tab.page.keyboard.press("KeyB");
      await tab.page.getByRole("spinbutton", { name: "Charge" }).click();
      await tab.hold("ArrowUp", async () => {
        await tab.pass(1);
        assertWithin((await tab.vehicle("truck")).figures.speed, -0.1, 0.1, "the speed");
      });
      await tab.page.keyboard.press("Enter");
      await tab.page.keyboard.press("Escape");
      assert.ok(await tab.page.locator("#in-hand").isHidden());
    });

    test("a click places the vehicle, and recovering sets it at rest on the ground", async (tab) => {
      await tab.lookAt([-40, 0]);
      await tab.use("Place", {}, [-40, 0]);
      await tab.vehicle("truck", ({ position: [x, y] }) => Math.hypot(x + 40, y) < 0.5);
      await tab.hold("ArrowUp", async () => {
        await tab.vehicle("truck", ({ figures }) => figures.speed > 1);
        await tab.page.keyboard.press("KeyP");
        await tab.state(({ paused }) => paused);
      });
      await tab.page.keyboard.press("KeyX");
      const [x, y, z] = (await tab.vehicle("truck", isStill)).position;
      const [ground = NaN] = await coreHeights(tab, [[x, y]]);
      assertWithin(z - ground, -0.01, 0.05, "the truck's height");
    });
  },
);
