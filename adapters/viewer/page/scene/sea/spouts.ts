import { Vector3 } from "three";

import type { SeaFrame, Spout } from "../../sea-frame";
import type { Surroundings } from "../layer";
import { chanceFrom } from "../shapes/chance";
import { gravity } from "../shapes/clods";
import { Puffs } from "../shapes/puffs";

/** s. One that a page first hears of later than this is not shown. */
const oldest = 2;

/** The columns of spray that explosions throw up. */
export class Spouts {
  readonly puffs: Puffs;
  private readonly count: number;
  private known = new Set<number>();

  constructor(private readonly surroundings: Surroundings) {
    this.count = surroundings.quality === "high" ? 90 : 30;
    this.puffs = new Puffs(4 * this.count);
  }

  hear({ spouts, origin }: SeaFrame): void {
    for (const spout of spouts) {
      if (!this.known.has(spout.id) && spout.height > 0 && spout.age < oldest) this.raise(spout, origin[2]);
    }
    this.known = new Set(spouts.map(({ id }) => id));
  }

  private raise({ at: [x, y], radius, height }: Spout, level: number): void {
    const { skylight, sunlight } = this.surroundings.air;
    const white = sunlight.clone().multiplyScalar(0.7).add(skylight).multiplyScalar(0.45);
    const chance = chanceFrom(x, y, height);
    for (let i = 0; i < this.count; ++i) {
      // A narrow column, over a wide surge at its foot.
      const rise = height * chance(0.05, 1) ** 1.5;
      const [out, bearing] = [radius * chance(0, 1.6 - (1.2 * rise) / height), chance(0, 2 * Math.PI)];
      const size = (0.25 * radius + 0.05 * height) * chance(0.6, 1.2);
      this.puffs.add({
        at: new Vector3(x, y, level),
        drift: new Vector3(out * Math.cos(bearing), out * Math.sin(bearing), 1.25 * rise),
        fall: 1.2 * rise,
        radii: [0.3 * size, size],
        colours: [white, white],
        opacity: 0.85,
        life: 1 + 2 * Math.sqrt((2 * height) / gravity),
        onset: 0.01,
      });
    }
  }
}
