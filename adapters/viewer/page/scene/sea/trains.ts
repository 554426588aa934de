import type { Vec2 } from "../../messages";
import type { SeaFrame, Train } from "../../sea-frame";

function steepnessOf({ wave, amplitude }: Train): number {
  return amplitude * Math.hypot(...wave);
}

/**
 * Fills four floats for each of the steepest trains: its wave vector, its amplitude, and its phase at a place
 * and a time. The shader counts from there, since its floats could not hold a phase far from the origin.
 * It returns how many there are.
 */
export function packTrains({ trains, origin, clock }: SeaFrame, at: Vec2, time: number, packed: Float32Array): number {
  const steepest = [...trains].sort((a, b) => steepnessOf(b) - steepnessOf(a)).slice(0, packed.length / 4);
  for (const [i, { wave, amplitude, frequency, phase }] of steepest.entries()) {
    const angle = phase + wave[0] * (at[0] - origin[0]) + wave[1] * (at[1] - origin[1]) - frequency * (time - clock);
    packed.set([...wave, amplitude, angle % (2 * Math.PI)], 4 * i);
  }
  return steepest.length;
}
