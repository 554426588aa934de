import { DataTexture, MathUtils } from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

import { filtered } from "../shapes/painting";

const side = 96;

/**
 * Four ragged balls of billows, two by two. Alpha is how much of it a ray meets, about 1 in the middle; red and
 * green are the slope of its surface about a half, and blue is how far a billow stands out.
 */
export function billowTexture(): DataTexture {
  const perlin = new ImprovedNoise();
  const texels = new Uint8ClampedArray(4 * 4 * side * side);
  for (let ball = 0; ball < 4; ++ball) {
    const billows = Float32Array.from({ length: side * side }, (_, i) => {
      const [x, y] = [(2 * (i % side)) / side + 30, (2 * Math.floor(i / side)) / side + 30];
      const octave = (waves: number): number => Math.abs(perlin.noise(x * waves, y * waves, 7.4 * ball + 0.3)) - 0.22;
      return [1.7, 3.7, 7.9, 16].reduce((sum, waves) => sum + octave(waves) / waves ** 0.85, 0);
    });
    for (const [i, here] of billows.entries()) {
      const [column, row] = [i % side, Math.floor(i / side)];
      const out = Math.hypot((2 * column + 1) / side - 1, (2 * row + 1) / side - 1);
      const slope = (step: number): number => 0.5 + 3.5 * ((billows[i - step] ?? here) - (billows[i + step] ?? here));
      const depth = MathUtils.smoothstep(0.85 - out + 0.9 * here, 0, 0.85) * (1 - MathUtils.smoothstep(out, 0.8, 0.98));
      const texel = (row + side * (ball >> 1)) * 2 * side + column + side * (ball & 1);
      texels.set([255 * slope(1), 255 * slope(side), 255 * (0.5 + 1.4 * here), 255 * depth], 4 * texel);
    }
  }
  return filtered(new DataTexture(new Uint8Array(texels.buffer), 2 * side, 2 * side));
}
