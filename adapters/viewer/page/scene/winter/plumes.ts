import { Color, Group, Vector3 } from "three";

import type { Plume } from "../../messages";
import type { Surroundings } from "../layer";
import { chanceFrom } from "../shapes/chance";
import { Clods } from "../shapes/clods";
import { Puffs } from "../shapes/puffs";

const range = 150; // m from the eye.
const white = new Color(0.85, 0.88, 0.95);

/** The snow that wheels, tracks and blades throw up, where and as fast as the core says. */
export class Plumes {
  readonly object = new Group();
  private readonly puffs: Puffs;
  private readonly lumps: Clods;
  /** The share of all particles that this quality draws. */
  private readonly plenty: number;
  private readonly chance = chanceFrom(9);

  constructor(private readonly surroundings: Surroundings) {
    this.plenty = surroundings.quality === "high" ? 1 : 0.15;
    this.puffs = new Puffs(200 * this.plenty);
    this.lumps = new Clods(600 * this.plenty, surroundings.ground);
    this.object.add(this.puffs.object, this.lumps.object);
  }

  /** Of those in the air. */
  get particles(): number {
    return this.puffs.object.count * Number(this.puffs.object.visible) + this.lumps.object.count;
  }

  /** Takes the s for which it has been thrown. */
  add({ at: [x, y, z], velocity, rate }: Plume, seconds: number): void {
    const { chance } = this;
    const { air, camera, ground } = this.surroundings;
    if (camera.position.distanceTo(new Vector3(x, y, z)) > range) return;
    const scatter = (by: number): Vector3 => new Vector3(chance(-by, by), chance(-by, by), chance(0, by));
    const source = (): Vector3 => scatter(0.35).add({ x, y, z: ground.heightAt(x, y) ?? z });
    // By the root, so that a trickle shows and a torrent does not hide the vehicle.
    const count = (perSecond: number): number =>
      Math.floor(perSecond * Math.sqrt(Math.min(rate, 25)) * this.plenty * seconds + chance());
    const powder = air.sunlight.clone().multiplyScalar(0.25).add(air.skylight.clone().multiplyScalar(0.4));
    for (let i = count(7); i > 0; --i) {
      this.puffs.add({
        at: source(),
        drift: scatter(0.5).addScaledVector(new Vector3(...velocity), 0.3),
        radii: [0.2, chance(0.5, 1.1)],
        colours: [powder, powder],
        opacity: 0.4,
        life: 1.4,
        onset: 0.06,
      });
    }
    for (let i = count(40); i > 0; --i) {
      const thrown = scatter(1.5).addScaledVector(new Vector3(...velocity), chance(0.6, 1.3));
      this.lumps.add({
        at: source(),
        velocity: thrown,
        radius: 0.012 + 0.04 * chance() ** 3,
        colour: white,
        life: 1.2,
      });
    }
  }

  advance(): void {
    this.puffs.advance(this.surroundings.camera);
    this.lumps.advance();
  }
}
