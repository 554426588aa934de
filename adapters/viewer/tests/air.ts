// The page's own reckoning of weather, time, exposure and sprites, without a browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import type { Lamp, Sprite, Visuals, Weather } from "../page/environment-messages";
import { exposureFor, lampLux } from "../page/scene/sky/exposure";
import { backToFront, Tracker } from "../page/scene/weather/tracker";
import { localTime, presetOf, presets, utcOf, windFrom, windOf } from "../page/ui/forecasts";
import { assertWithin } from "./harness/ground";

function puff(x: number, seed: number, opacity = 0.8): Sprite {
  return [x, 0, 0, 1, 1, 1, 0, opacity, 1, 1, 1, 0, 0, seed];
}

function news(parts: Partial<Visuals>): Visuals {
  return { type: "visuals", set: [], moved: [], gone: [], lamps: [], ...parts };
}

const smoke = (...sprites: Sprite[]): Visuals => news({ set: [{ id: "1", kind: "smoke", sprites }] });
const flare = (height: number): Lamp => ({ id: "2", at: [0, 0, height], intensity: 1e6, colour: [1, 1, 1], cone: -1 });

void describe("The weather's controls", () => {
  void it("give a west wind to the east, and know no direction in a calm", () => {
    const wind = windOf(5, 270);
    assertWithin(wind.wind_east, 4.999, 5.001, "the wind to the east");
    assertWithin(wind.wind_north, -0.001, 0.001, "the wind to the north");
    assert.deepEqual([windFrom(wind), windFrom({ wind_east: 0, wind_north: -2 })], [270, 0]);
    assert.equal(windFrom({ wind_east: 0, wind_north: 0 }), undefined);
  });

  void it("count the hours from the local midnight, which is six hours late at 90 degrees west", () => {
    const utc = Date.UTC(1969, 6, 21, 2, 56) / 1000;
    assert.deepEqual(localTime(utc, -90), { date: "1969-07-20", minutes: 20 * 60 + 56 });
    assert.equal(utcOf({ date: "1969-07-20", minutes: 20 * 60 + 56 }, -90), utc);
    assert.ok(Number.isNaN(utcOf({ date: "", minutes: 0 }, 0)));
  });

  void it("know each preset after any other, and none once it is changed", () => {
    for (const before of Object.values(presets)) {
      for (const [name, preset] of Object.entries(presets))
        assert.equal(presetOf({ ...before, ...preset } as Weather), name);
    }
    assert.equal(presetOf({ ...presets.clear, rain: 0.5 } as Weather), undefined);
  });
});

void describe("Exposure", () => {
  void it("shows less light as darker, yet starlight at over a tenth of the day", () => {
    const shown = [1e5, 1e3, 3, 0.2, 0.002].map((lux) => lux * exposureFor(lux).gain);
    assert.deepEqual(
      shown,
      [...shown].sort((a, b) => b - a),
    );
    assertWithin((shown.at(-1) ?? 0) / (shown[0] ?? 0), 0.1, 0.3, "the night's share");
    assert.deepEqual([exposureFor(400).night, exposureFor(0.05).night], [0, 1]);
  });

  void it("stays finite in utter darkness, and inside a flare", () => {
    assert.ok(Number.isFinite(exposureFor(0).gain));
    assert.ok(Number.isFinite(lampLux([flare(0)], [0, 0, 0])));
  });
});

void describe("Sprites", () => {
  void it("go evenly to their new places by their seeds, and new ones fade in", () => {
    const tracker = new Tracker();
    tracker.hear(smoke(puff(0, 7), puff(100, 8)), 10);
    tracker.hear(smoke(puff(50, 9), puff(4, 7)), 11);
    assert.deepEqual(tracker.spritesAt(11.5), [puff(50, 9, 0.4), puff(2, 7)]);
    assert.deepEqual(tracker.spritesAt(99), [puff(50, 9), puff(4, 7)]);
    assert.deepEqual(tracker.spritesAt(99, "dust"), []);
  });

  void it("drift from where they were set, and end when they are gone", () => {
    const tracker = new Tracker();
    tracker.hear(smoke(puff(1, 7)), 0);
    for (const east of [10, 20]) tracker.hear(news({ moved: [{ id: "1", by: [east, 0, 0] }] }), east);
    assert.deepEqual(tracker.spritesAt(99), [puff(21, 7)]);
    tracker.hear(news({ gone: ["1", "unknown"], moved: [{ id: "unknown", by: [1, 1, 1] }] }), 30);
    assert.deepEqual(tracker.spritesAt(99), []);
  });

  void it("have lamps that sink evenly, and go out at once", () => {
    const tracker = new Tracker();
    tracker.hear(news({ lamps: [flare(600)] }), 0);
    tracker.hear(news({ lamps: [flare(590)] }), 2);
    assert.deepEqual(tracker.lampsAt(3), [flare(595)]);
    tracker.hear(news({}), 4);
    assert.deepEqual(tracker.lampsAt(4), []);
  });

  void it("are drawn from back to front, without those behind the eye or unseen", () => {
    const sprites = [puff(5, 1), puff(-5, 2), puff(50, 3), puff(20, 4), puff(30, 5, 0)];
    assert.deepEqual(backToFront(sprites, [0, 0, 0], [1, 0, 0]), [puff(50, 3), puff(20, 4), puff(5, 1)]);
  });
});
