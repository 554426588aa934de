// The page's own reckoning of the sea, without a browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { Surface } from "../page/scene/sea/surface";
import { packTrains } from "../page/scene/sea/trains";
import { floatsPerVertex, type SeaFrame } from "../page/sea-frame";
import { assertWithin } from "./harness/ground";

/** One level triangle at a height. */
function frame(clock: number, height: number, east = 0): SeaFrame {
  const vertices = new Float32Array(3 * floatsPerVertex);
  for (let i = 0; i < 3; ++i) vertices.set([east + (i % 2), i >> 1, height], i * floatsPerVertex);
  return { clock, origin: [east, 0, 0], trains: [], spouts: [], vertices };
}

/** It has shown a calm sea for 0.08 s. */
function calm(): Surface {
  const surface = new Surface();
  surface.hear({ ...frame(0, 0), corners: Uint32Array.of(0, 1, 2) });
  surface.advance(0.08);
  return surface;
}

void describe("The sea's surface", () => {
  void it("moves evenly to a frame, and stops there", () => {
    const surface = calm();
    surface.hear(frame(0.08, 1));
    for (const expected of [0.25, 0.5, 0.75, 1, 1]) {
      surface.advance(0.025);
      assertWithin(surface.heightAt(0, 0) - expected, -1e-6, 1e-6, "its error");
      assertWithin(surface.clock - 0.08 * expected, -1e-6, 1e-6, "its clock's error");
    }
  });

  void it("jumps to a frame of another place or time", () => {
    for (const far of [frame(0.08, 1, 50), frame(30, 1)]) {
      const surface = calm();
      surface.hear(far);
      assert.equal(surface.heightAt(0, 0), 1);
    }
  });

  void it("gives the shader the steepest trains, and a crest that has run on keeps its phase", () => {
    // A wave 2 pi m long runs at the root of g in deep water.
    const speed = Math.sqrt(9.80665);
    const steep = { wave: [0, 1], amplitude: 0.125, frequency: speed, phase: 0.5 } as const;
    const gentle = { wave: [0.01, 0], amplitude: 2, frequency: 0.3, phase: 0 } as const;
    const sea = { ...frame(86_400, 0), origin: [0, 1e6, 0], trains: [gentle, steep] } as const;
    const packed = new Float32Array(4);
    assert.equal(packTrains(sea, [7, 1e6 + 2 * speed], 86_402, packed), 1);
    assert.deepEqual([...packed], [0, 1, 0.125, 0.5]);
  });
});
