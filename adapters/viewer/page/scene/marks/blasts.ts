import { Color, Group, Vector3 } from "three";

import type { Flash } from "../../messages";
import type { Surroundings } from "../layer";
import { chanceFrom } from "../shapes/chance";
import { Clods } from "../shapes/clods";
import { Puffs } from "../shapes/puffs";

const flame = [new Color(16, 7, 1.2), new Color(1.3, 0.16, 0.02)] as const;
const soil = new Color(0x54412e);

/** The fireball and the thrown clods of explosions, which are for show. Their dust and light are the environment's. */
export class Blasts {
  readonly object = new Group();
  private readonly puffs: Puffs;
  private readonly clods: Clods;
  /** The share of all particles that this quality draws. */
  private readonly plenty: number;

  constructor(private readonly surroundings: Surroundings) {
    this.plenty = surroundings.quality === "high" ? 1 : 0.25;
    this.puffs = new Puffs(160 * this.plenty);
    this.clods = new Clods(1200 * this.plenty, surroundings.ground);
    this.object.add(this.puffs.object, this.clods.object);
  }

  add({ at: [x, y, z], tnt }: Flash): void {
    // Lengths go by the cube root of the charge, and so the times of what falls by the root of that.
    const size = Math.cbrt(Math.max(tnt, 0.001));
    const time = Math.sqrt(size);
    const at = new Vector3(x, y, Math.max(z, this.surroundings.ground.heightAt(x, y) ?? z));
    const chance = chanceFrom(x, y, tnt);
    /** Between two angles from straight up. */
    const way = (steepest: number, flattest: number, length: number): Vector3 => {
      const [lean, bearing] = [chance(steepest, flattest), chance(0, 2 * Math.PI)];
      return new Vector3(
        Math.sin(lean) * Math.cos(bearing),
        Math.sin(lean) * Math.sin(bearing),
        Math.cos(lean),
      ).multiplyScalar(length);
    };
    for (let i = 0; i < 24 * this.plenty; ++i) {
      const radius = size * chance(0.45, 0.8);
      this.puffs.add({
        at,
        drift: way(0, 1.3, size * chance(0.3, 1.3)),
        radii: [0.15 * radius, radius],
        colours: flame,
        opacity: 1,
        life: time * chance(0.25, 0.45),
        onset: 0.001,
      });
    }
    for (let i = 0; i < 260 * this.plenty; ++i) {
      const radius = time * (0.025 + 0.1 * chance() ** 4);
      const colour = soil.clone().multiplyScalar(chance(0.5, 1.4));
      this.clods.add({ at, velocity: way(0.05, 0.85, time * chance(3, 9.5)), radius, colour, life: 2.2 * time });
    }
  }

  advance(): void {
    this.puffs.advance(this.surroundings.camera);
    this.clods.advance();
  }
}
