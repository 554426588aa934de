import assert from "node:assert/strict";

import type { Vec2 } from "../page/messages";
import { eventually } from "./harness/eventually";
import { assertWithin } from "./harness/ground";
import { flat, Server } from "./harness/server";
import { story } from "./harness/session";
import type { Tab } from "./harness/tab";

/** Open grass, away from the vehicles. */
const meadow: Vec2 = [0, 30];

/** Means over the pixels about the meadow, from 0 to 1. */
async function look(tab: Tab): Promise<{ brightness: number; greenness: number }> {
  const colours = await tab.colours(meadow, 8);
  const mean = (channel: number): number =>
    colours.reduce((sum, colour) => sum + (colour[channel] ?? NaN), 0) / colours.length;
  return { brightness: (mean(0) + mean(1) + mean(2)) / 3, greenness: mean(1) - mean(2) };
}

function looks(tab: Tab, how: "brightness" | "greenness", least: number, most: number): Promise<number> {
  return eventually(async () => {
    const value = (await look(tab))[how];
    assertWithin(value, least, most, `the meadow's ${how}`);
    return value;
  });
}

async function setHour(tab: Tab, hour: number): Promise<void> {
  await tab.page.getByRole("slider", { name: "Hour" }).fill(String(60 * hour));
}

story(
  "Weather",
  () => new Server(flat),
  (test) => {
    let night = NaN;

    test("night is far darker than noon, and yet not black", async (tab) => {
      await tab.lookAt(meadow);
      await setHour(tab, 12);
      await tab.page.waitForFunction(() => (window.dtc.stage?.air.sunDirection.z ?? 0) > 0.7);
      const noon = await looks(tab, "brightness", 0.25, 0.7);
      await setHour(tab, 23);
      night = await looks(tab, "brightness", 0.03, noon / 2.5);
      await tab.says("#hour-value", /23:00/);
    });

    test("a flare lights the ground until it is put out", async (tab) => {
      await tab.use("Flare", {}, meadow);
      await looks(tab, "brightness", 2 * night, 1);
      await tab.button("Put out").click();
      await looks(tab, "brightness", 0.8 * night, 1.2 * night);
    });

    test("smoke hides the grass behind it", async (tab) => {
      await setHour(tab, 12);
      await tab.unfold("Weather");
      await tab.page.getByRole("slider", { name: /^Wind \d/ }).fill("0.5");
      const green = await looks(tab, "greenness", 0.12, 1);
      await tab.use("Smoke", {}, meadow);
      await looks(tab, "greenness", -0.1, green / 4);
    });

    test("a second tab has the same hour, weather and smoke, and its rain wets the soil of both", async (tab, session) => {
      await tab.button("Pause").click();
      await tab.state(({ paused }) => paused);
      // A software renderer has too little time for two tabs, and this one keeps up without frames.
      await tab.page.evaluate(() => {
        if (window.dtc.stage) window.dtc.stage.draw = () => undefined;
      });
      const second = await session.open("&eye=0,17,25&look=0,30,0");
      await second.says("#hour-value", /12:00/);
      await eventually(async () => {
        const [own, other] = await Promise.all(
          [tab, second].map(({ page }) => page.evaluate(() => window.dtc.stage?.weather.spritesOf("smoke"))),
        );
        assert.ok(own?.length);
        assert.deepEqual(other, own);
      });
      await second.page.getByRole("combobox", { name: "weather" }).selectOption("downpour");
      await second.unfold("Weather");
      await second.button("6 h").click();
      await second.page.waitForFunction(() => window.dtc.stage?.weather.rain.object.visible);
      for (const each of [tab, second]) {
        await each.says("#hour-value", /18:00/);
        await each.says("#rain-value", /25\.0 mm\/h/);
        await each.says("#wind-value", /0\.5 m\/s/);
        await each.says("#ground-state", /wetness\s+([6-9]\d|100) %/);
        assert.equal(await each.page.getByRole("combobox", { name: "weather" }).inputValue(), "downpour");
      }
    });
  },
);
