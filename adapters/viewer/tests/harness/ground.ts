// Compares the triangles that a page draws with the core's own ground.

import assert from "node:assert/strict";

import type { Box, Vec2 } from "../../page/messages";
import { eventually } from "./eventually";
import type { Tab } from "./tab";

/** m: a scenario's default error budget, and a little for the floats of steep walls. */
export const budget = 0.02 + 0.001;
const postSpacing = 0.1;

export function around([x, y]: readonly [number, number, ...number[]], reach: number): Box<Vec2> {
  return { min: [x - reach, y - reach], max: [x + reach, y + reach] };
}

/** Every post of the core's grid in an area. The error budget holds at those. */
export function postsIn({ min, max }: Box<Vec2>): Vec2[] {
  const along = (from: number, to: number): number[] => {
    const first = Math.ceil(from / postSpacing);
    return Array.from({ length: Math.floor(to / postSpacing) - first + 1 }, (_, i) => (first + i) * postSpacing);
  };
  return along(min[1], max[1]).flatMap((y) => along(min[0], max[0]).map((x) => [x, y] as const));
}

// Playwright is slow with long lists, so these go as JSON. A missing height is NaN, which fails any comparison.
const heightsFrom = (json: string): number[] => (JSON.parse(json) as (number | null)[]).map((height) => height ?? NaN);

export async function coreHeights({ page }: Tab, places: readonly Vec2[]): Promise<number[]> {
  const json = await page.evaluate(async (json) => {
    const at = JSON.parse(json) as Vec2[];
    const probes = [];
    while (at.length > 0) probes.push(window.dtc.probe(at.splice(0, 1000)));
    return JSON.stringify((await Promise.all(probes)).flat());
  }, JSON.stringify(places));
  const heights = heightsFrom(json);
  assert.equal(heights.length, places.length);
  return heights;
}

export async function drawnHeights({ page }: Tab, places: readonly Vec2[]): Promise<number[]> {
  const json = await page.evaluate(
    (json) => JSON.stringify((JSON.parse(json) as Vec2[]).map(([x, y]) => window.dtc.stage?.ground.heightAt(x, y))),
    JSON.stringify(places),
  );
  return heightsFrom(json);
}

export const lowest = (heights: readonly number[]): number => heights.reduce((a, b) => Math.min(a, b));
export const highest = (heights: readonly number[]): number => heights.reduce((a, b) => Math.max(a, b));

export function greatestGap(a: readonly number[], b: readonly number[]): number {
  return highest(a.map((height, i) => Math.abs(height - (b[i] ?? NaN))));
}

export function assertWithin(value: number | undefined, low: number, high: number, what: string): void {
  assert.ok(value !== undefined && value >= low && value <= high, `${what} is ${String(value)}, not ${low} to ${high}`);
}

/** Gives the number of changed triangles there. */
export async function assertWhole({ page }: Tab, area: Box<Vec2>): Promise<number> {
  const found = await page.evaluate((area) => window.dtc.stage?.ground.inspect(area), area);
  assert.ok(found && found.triangles > 0);
  assert.deepEqual({ cracks: found.cracks, flipped: found.flipped }, { cracks: 0, flipped: 0 });
  return found.changed;
}

/** Waits for the ground to rest and for the page to draw it. Gives the drawn heights at the area's posts. */
export async function assertAgrees(tab: Tab, area: Box<Vec2>, tolerance = budget): Promise<number[]> {
  const posts = postsIn(area);
  const drawn = await eventually(async () => {
    await tab.state(({ pendingWork }) => pendingWork === 0);
    const [core, drawn] = [await coreHeights(tab, posts), await drawnHeights(tab, posts)];
    assertWithin(greatestGap(core, drawn), 0, tolerance, "the gap between the mesh and the core");
    return drawn;
  });
  await assertWhole(tab, area);
  return drawn;
}

/** Waits for the core's ground at a place to be lower than a height. */
export function sinksBelow(tab: Tab, place: Vec2, height: number): Promise<void> {
  return eventually(async () => {
    assertWithin((await coreHeights(tab, [place]))[0], -Infinity, height, "the core's height");
  });
}

/** m between the middles of the two sides, from the table of standard models in docs/scenarios.md. */
export const gauges = { truck: 2, tank: 2.85, dozer: 1.9 } as const;
/** m ahead of the middle of the truck, whose axles span 5.2 m. */
const frontAxle = 2.6;

/** The vehicles, as they are drawn, neither float nor are buried: where their wheels or tracks are, so is the ground. */
export function assertStanding(tab: Tab): Promise<void> {
  return eventually(async () => {
    for (const [id, gauge] of Object.entries(gauges)) {
      const gaps = await tab.page.evaluate(
        ([id, gauge, ahead]) => {
          const pose = window.dtc.stage?.vehicles.pose(id);
          return [gauge / 2, -gauge / 2].map((left) => {
            const foot = pose?.position
              .clone()
              .set(ahead, left, 0)
              .applyQuaternion(pose.orientation)
              .add(pose.position);
            return foot && foot.z - (window.dtc.stage?.ground.heightAt(foot.x, foot.y) ?? NaN);
          });
        },
        [id, gauge, id === "truck" ? frontAxle : 0] as const,
      );
      // A tyre gives 4 cm under its load, and the mesh has its own error.
      for (const gap of gaps) assertWithin(gap, -0.08, 0.04, `the ${id}'s height above the drawn ground`);
    }
  });
}
