// How vehicles move between states, and where their parts go. These need no browser.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { Matrix4, type InstancedMesh, PerspectiveCamera, Vector3 } from "three";

import type { Hello, State, Vehicle, VehicleModel } from "../page/messages";
import { DiggingArm } from "../page/scene/vehicles/digging-arm";
import type { Posture } from "../page/scene/vehicles/mechanism";
import { steel, Workshop } from "../page/scene/vehicles/paint";
import { Playback } from "../page/scene/vehicles/playback";
import { Tracks } from "../page/scene/vehicles/tracks";
import { Air } from "../page/scene/sky/air";
import { VehicleLayer } from "../page/scene/vehicles/vehicle-layer";
import { Season } from "../page/scene/winter/season";

const still: Posture = { steer: 0, travel: [0, 0], wheels: undefined, tool: undefined, distance: 10 };

/** With one vehicle at `x`, or none. */
function stateAt(time: number, x?: number, paused = false): State {
  const vehicle: Vehicle = {
    id: "a",
    name: "a",
    model: 0,
    position: [x ?? 0, 0, 0],
    orientation: [0, 0, 0, 1],
    steer: 0,
    travel: [0, 0],
  };
  const rest = {
    steps: 0,
    pendingWork: 0,
    journal: { first: 0, last: 0 },
    tabs: 1,
    peers: [],
    plumes: [],
    sea: null,
    bytesSent: 0,
  };
  return { type: "state", time, paused, vehicles: x === undefined ? [] : [vehicle], stepTime: [0, 0], ...rest };
}

/** Where it is drawn in each frame, at 60 a second, while a state may come with every other one. */
function played(frames: number, stateOf: (seconds: number, frame: number) => State | undefined): number[] {
  const playback = new Playback();
  return Array.from({ length: frames }, (_, frame) => {
    const state = frame % 2 === 0 ? stateOf(frame / 60, frame) : undefined;
    if (state) playback.hear(state);
    return playback.advance(1 / 60)[0]?.position[0] ?? NaN;
  });
}

function speedsOf(places: readonly number[]): number[] {
  return places.slice(1).map((x, i) => 60 * (x - (places[i] ?? NaN)));
}

void describe("vehicles", () => {
  after(() => Reflect.deleteProperty(globalThis, "document"));

  void test("an even speed is drawn evenly, also when the simulation runs slow", () => {
    for (const pace of [1, 0.4]) {
      const speeds = speedsOf(played(180, (time) => stateAt(pace * time, 10 * pace * time)).slice(60));
      for (const speed of speeds) assert.ok(Math.abs(speed / (10 * pace) - 1) < 0.1, String(speed));
    }
  });

  void test("a missed state neither stops a vehicle nor makes it leap", () => {
    const places = played(180, (time, frame) => (frame % 20 === 10 ? undefined : stateAt(time, 10 * time)));
    for (const speed of speedsOf(places.slice(60))) assert.ok(speed > 5 && speed < 15, String(speed));
  });

  void test("one that is put elsewhere does not glide there", () => {
    assert.deepEqual(new Set(played(120, (time) => stateAt(time, time < 1 ? 0 : 50))), new Set([0, 50]));
  });

  void test("a pause, a reset and a vehicle's going show at once", () => {
    const then = (last: State): number | undefined =>
      played(61, (time) => (time < 1 ? stateAt(time, time) : last)).at(-1);
    assert.equal(then(stateAt(1, 1, true)), 1);
    assert.equal(then(stateAt(0, -3)), -3);
    assert.equal(then(stateAt(1)), NaN);
  });

  void test("near, a vehicle is where the simulation has it; far, it is on the drawn ground", () => {
    const timeline = { currentTime: 0 };
    Object.assign(globalThis, { document: { timeline } });
    const model: VehicleModel = {
      name: "cart",
      gauge: 2,
      wheels: { axles: [1, -1], radius: 0.4, width: 0.2 },
      body: [],
    };
    const hello: Hello = {
      type: "hello",
      title: "",
      soils: [],
      models: [model],
      movers: [],
      smokes: [],
      flares: [],
      latitude: 45,
      longitude: 0,
      bounds: { min: [0, 0], max: [1, 1] },
      start: [0, 0, 0],
      viewDistance: 1,
      cellSize: 1,
      lakes: [],
    };
    const ground = { heightAt: (_x: number, y: number) => 2 + 0.1 * y, soilAt: () => undefined, pick: () => undefined };
    const layer = new VehicleLayer({
      hello,
      quality: "low",
      camera: new PerspectiveCamera(),
      ground,
      season: new Season(),
      air: new Air("low", 45),
    });
    const poseAt = (x: number): ReturnType<VehicleLayer["pose"]> => {
      layer.hear(stateAt(0, x));
      timeline.currentTime += 16;
      const asked = layer.pose("a");
      layer.advance();
      assert.deepEqual(layer.pose("a"), asked);
      return asked;
    };
    assert.deepEqual(poseAt(30)?.position.toArray(), [30, 0, 0]);
    const far = poseAt(500);
    assert.ok(far && far.position.distanceTo(new Vector3(500, 0, 2)) < 1e-9);
    assert.ok(new Vector3(0, 0, 1).applyQuaternion(far.orientation).angleTo(new Vector3(0, -0.1, 1)) < 1e-6);
  });

  void test("the links under a track stay where they were laid", () => {
    const tracks = new Tracks({ length: 4, width: 0.6 }, 2.5, "oval", steel, new Workshop());
    const links = tracks.parts[1] as InstancedMesh;
    const laid = (run: number): number[] => {
      tracks.set({ ...still, travel: [run, run] });
      const places = Array.from({ length: links.count }, (_, i) =>
        new Vector3().setFromMatrixPosition(links.getMatrixAt(i, new Matrix4())),
      );
      return places
        .filter(({ x, y, z }) => y > 0 && z < 0.1 && Math.abs(x + run) < 1)
        .map(({ x }) => x + run)
        .sort((a, b) => a - b);
    };
    const [before, later] = [laid(0), laid(0.37)];
    assert.ok(before.length > 5 && before.length === later.length);
    for (const [i, x] of before.entries()) assert.ok(Math.abs(x - (later[i] ?? NaN)) < 1e-3);
  });

  void test("an excavator's lip is at its tool, and its stick keeps its length", () => {
    const arm = new DiggingArm({ width: 1.2, reach: 9 }, 2.4, () => undefined, steel, new Workshop());
    const [, , stick, bucket] = arm.parts[0].children;
    for (const tool of [
      new Vector3(5, 0, 1.2),
      new Vector3(-3, 6, -1.5),
      new Vector3(0, -8.9, -1),
      new Vector3(3, 0, -1),
    ]) {
      arm.set({ ...still, tool });
      assert.ok(bucket && bucket.getWorldPosition(new Vector3()).distanceTo(tool) < 1e-9);
      assert.ok(stick && Math.abs(stick.scale.x - 1) < 1e-9, String(stick?.scale.x));
    }
  });
});
