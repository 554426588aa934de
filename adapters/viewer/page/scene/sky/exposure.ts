// From lux to the picture's own units. The eye adapts, but never wholly, so that night is dark and yet readable.

import { MathUtils } from "three";

import type { Lamp, Sky } from "../../environment-messages";
import type { Vec3 } from "../../messages";

/** lux of a fine afternoon, and what the picture makes of them. */
const daylight = { lux: 45_000, shown: 3.2 };
/** lux of starlight under cloud. */
const darkest = 1e-4;

export interface Exposure {
  /** The picture's units for each lux, or each cd/m2. */
  readonly gain: number;
  /** From 0 by day to 1 by moonlight: how far colours have faded to a bluish grey. */
  readonly night: number;
}

/** lux that the eye adapts to. A low sun counts for more than it gives level ground, since it lights walls. */
export function skyLux({ sun, moon, diffuse }: Sky): number {
  return [sun, moon].reduce((sum, body) => sum + body.illuminance * Math.max(body.direction[2], 0.3), diffuse);
}

/** Likewise, at a place on the ground. It is less than they give, so that what they light stands out. */
export function lampLux(lamps: readonly Lamp[], [x, y, z]: Vec3): number {
  const lux = ({ at, intensity }: Lamp): number => {
    const away = Math.hypot(at[0] - x, at[1] - y, at[2] - z, 30);
    return (intensity / away ** 2) * Math.max((at[2] - z) / away, 0.25);
  };
  return 0.4 * lamps.reduce((sum, lamp) => sum + lux(lamp), 0);
}

/** How bright the horizon is shown. By the ground's exposure, a sunset would burn out and the night's sky be grey. */
export function horizonFor(lux: number): number {
  const decades = Math.log10(Math.max(lux, darkest));
  return 0.035 + 0.3 * MathUtils.smoothstep(decades, -2, 2) + 0.5 * MathUtils.smoothstep(decades, 2, 5);
}

export function exposureFor(lux: number): Exposure {
  const seen = Math.max(lux, darkest);
  return {
    gain: (daylight.shown * (seen / daylight.lux) ** 0.085) / seen,
    night: 1 - MathUtils.smoothstep(Math.log10(seen), -1, 1),
  };
}
