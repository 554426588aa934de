import assert from "node:assert/strict";

import type { Vec2 } from "../page/messages";
import { eventually } from "./harness/eventually";
import { around, assertAgrees, assertStanding, assertWhole, assertWithin, budget } from "./harness/ground";
import { drawnHeights, gauges, greatestGap, highest, lowest } from "./harness/ground";
import { flat, Server } from "./harness/server";
import { story } from "./harness/session";
import type { Tab } from "./harness/tab";

/** m by which the default rules vary the depth. The tiles' vertices, 0.5 m apart, miss under a third of that. */
const roughness = 0.03;
const tolerance = budget + roughness / 3;

/** The mean of the darkest channel about a place: near 0 on grass, and near 1 on snow. */
async function whiteness(tab: Tab, place: Vec2): Promise<number> {
  const colours = await tab.colours(place, 4);
  return colours.reduce((sum, colour) => sum + Math.min(...colour), 0) / colours.length;
}

story(
  "Winter",
  () => new Server(flat),
  (test) => {
    let meadow: Vec2 = [NaN, NaN];
    let ruts = around(meadow, 0);

    test("one button lays snow, which the page draws white and as deep as the core has it", async (tab) => {
      const [x, y] = (await tab.vehicle("tank")).position;
      [meadow, ruts] = [[x + 3.5, y - 4], around([x, y + 4], 2)];
      assertWithin(await whiteness(tab, meadow), 0, 0.4, "the summer's whiteness");
      await tab.button("Winter").click();
      await tab.says("#snow-depth-value", /35 cm/);
      const heights = await assertAgrees(tab, around(meadow, 1), tolerance);
      assertWithin(lowest(heights), 0.35 - roughness, 0.35 + roughness, "the snow's depth");
      assertWithin(await whiteness(tab, meadow), 0.7, 1, "the winter's whiteness");
      await assertWhole(tab, around(meadow, 300));
      await assertStanding(tab);
    });

    test("the tank throws up snow, and packs two tracks into it", async (tab) => {
      const [x, y] = (await tab.vehicle("tank")).position;
      await tab.hold("KeyW", async () => {
        await tab.page.waitForFunction(() => window.dtc.stage?.winter.plumes.particles);
        await tab.vehicle("tank", ({ position }) => position[1] > y + 8);
      });
      await tab.vehicle("tank", ({ figures }) => Math.abs(figures.speed) < 0.02);
      await tab.says("#readings", /Snow\s+\d+ cm/);
      await assertStanding(tab);
      await tab.lookAt([x, y + 4], 12);
      await assertAgrees(tab, ruts, tolerance);
      const [track, between]: [Vec2, Vec2] = [
        [x + gauges.tank / 2, y + 4],
        [x, y + 4],
      ];
      const [packed, fresh] = await drawnHeights(tab, [track, between]);
      // 0.35 m at 200 kg/m3 is 0.14 m at the 500 kg/m3 that a vehicle leaves. The soil gives a little too.
      assertWithin(packed, 0.08, 0.18, "the track");
      assertWithin(fresh, 0.35 - roughness, 0.35 + roughness, "the snow between the tracks");
      assertWithin((await whiteness(tab, between)) - (await whiteness(tab, track)), 0.02, 0.5, "the track's shade");
    });

    test("a second tab shows the same, also after a reload, and sets the snowfall for both", async (tab, session) => {
      const first = await assertAgrees(tab, ruts, tolerance);
      // A software renderer has too little time for two tabs, and this one keeps up without frames.
      await tab.page.evaluate(() => {
        if (window.dtc.stage) window.dtc.stage.draw = () => undefined;
      });
      const second = await session.open(`&eye=${ruts.min.join()},12&look=${ruts.max.join()},0`);
      await second.page.getByRole("combobox", { name: "weather" }).selectOption("snow");
      await second.page.reload();
      await second.settle();
      assertWithin(greatestGap(first, await assertAgrees(second, ruts, tolerance)), 0, 2 * budget, "the gap");
      await second.page.waitForFunction(() => window.dtc.stage?.weather.flakes.object.visible);
      for (const { page } of [tab, second]) {
        assert.equal(await page.getByRole("combobox", { name: "weather" }).inputValue(), "snow");
        assert.equal(await page.locator("#winter").getAttribute("aria-pressed"), "true");
      }
      await second.page.getByRole("combobox", { name: "weather" }).selectOption("frost");
      await tab.page.waitForFunction(() => window.dtc.stage?.air.sky?.weather.snowfall === 0);
      await second.page.close();
      await tab.page.evaluate(() => Reflect.deleteProperty(window.dtc.stage ?? {}, "draw"));
    });

    test("deeper snow fills the tracks, and the key brings the summer back", async (tab) => {
      await tab.page.getByRole("slider", { name: "Snow depth" }).fill("0.8");
      await eventually(async () => {
        const heights = await assertAgrees(tab, ruts, tolerance);
        assertWithin(lowest(heights), 0.72, 0.8 + roughness, "the snow's depth");
      });
      await tab.page.keyboard.press("KeyN");
      await tab.says("#snow-depth-value", /^0 cm/);
      assertWithin(highest(await assertAgrees(tab, ruts)), 0, 0.03, "the summer's ground");
      assertWithin(await whiteness(tab, [ruts.min[0] + 2, ruts.min[1] + 2]), 0, 0.4, "the summer's whiteness");
      await assertStanding(tab);
    });
  },
);
