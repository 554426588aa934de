import { MathUtils, Uniform, Vector2 } from "three";

import type { Winter } from "../../messages";

export const summer: Winter = {
  type: "winter",
  on: false,
  season: "summer",
  depth: 0,
  frozen: false,
  canopy: 0,
  ploughed: "paved",
};

/** The core's winter as the layers need it. */
export class Season {
  winter = summer;
  readonly uniforms = {
    /** m on open, level ground. */
    snowDepth: new Uniform(0),
    /** 1 if paved roads are ploughed; and the same of dirt ones. */
    ploughed: new Uniform(new Vector2()),
    /** How far the grass has died back, from 0 to 1. */
    withered: new Uniform(0),
  };

  /** How white the land is, from 0 to 1. */
  get whiteness(): number {
    return MathUtils.smoothstep(this.winter.depth, 0, 0.05);
  }

  set(winter: Winter): void {
    this.winter = winter;
    this.uniforms.snowDepth.value = winter.depth;
    this.uniforms.ploughed.value.set(Number(winter.ploughed !== "none"), Number(winter.ploughed === "all"));
    this.uniforms.withered.value = { summer: 0, autumn: 0.4, winter: 0.8, spring: 0 }[winter.season];
  }
}
