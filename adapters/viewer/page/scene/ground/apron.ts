import { BufferAttribute, BufferGeometry, MathUtils, Vector2, Vector3 } from "three";

import { floatsPerCover, type Tile } from "../../ground-update";
import type { Hello } from "../../messages";
import { hasTurf, isStony } from "./palette";

/** How far out each ring of vertices lies, in diagonals of the terrain. The haze has closed by the last. */
const rings = [0, 0.004, 0.02, 0.06, 0.12, 0.2, 0.3, 1, 3];
/** m. The tiles stop a centimetre short of the bounds. */
const slack = 0.05;

/**
 * Carries a tile's edge on from the terrain's bounds, down to a plain that fades into the haze. It is only a
 * backdrop, and no query finds it. A tile that does not reach the bounds has none. With a sea, the bed
 * goes on down, and the land stays above the water.
 */
export function apronOf(
  tile: Tile,
  { bounds: { min, max }, start, soils }: Hello,
  seaLevel = -Infinity,
): BufferGeometry | undefined {
  const sidesOf = (vertex: number): number => {
    const [x, y] = [tile.positions[3 * vertex] ?? 0, tile.positions[3 * vertex + 1] ?? 0];
    return (
      +(x < min[0] + slack) | (+(x > max[0] - slack) << 1) | (+(y < min[1] + slack) << 2) | (+(y > max[1] - slack) << 3)
    );
  };
  const sides = tile.soils.map((_, vertex) => sidesOf(vertex));
  if (sides.every((side) => side === 0)) return undefined;

  const middle = new Vector2(min[0] + max[0], min[1] + max[1]).divideScalar(2);
  const diagonal = Math.hypot(max[0] - min[0], max[1] - min[1]);
  const [positions, normals, topsoils, index]: [number[], number[], number[], number[]] = [[], [], [], []];
  const cover: number[] = [];
  // A crag or a road at the edge would run on as a stripe to the horizon.
  const isHard = (soil: number): boolean => isStony(soils[soil]);
  const grass = Math.max(soils.findIndex(hasTurf), 0);
  const addSpoke = (vertex: number): void => {
    const from = new Vector3().fromArray(tile.positions, 3 * vertex);
    const out = new Vector2(from.x, from.y).sub(middle).setLength(diagonal);
    const soil = tile.soils[vertex] ?? 0;
    const plain = from.z < seaLevel ? from.z - 50 : Math.max(start[2], seaLevel + 5);
    for (const ring of rings) {
      const z = MathUtils.lerp(from.z, plain, MathUtils.smoothstep(ring, 0, 0.3));
      positions.push(from.x + out.x * ring, from.y + out.y * ring, z);
      normals.push(...(ring === 0 ? tile.normals.subarray(3 * vertex, 3 * vertex + 3) : [0, 0, 1]));
      topsoils.push(ring > 0.01 && isHard(soil) ? grass : soil, tile.level);
      cover.push(tile.cover?.[floatsPerCover * vertex] ?? 0, 0, 0, 0);
    }
  };
  for (const [i, from] of tile.corners.entries()) {
    const to = tile.corners[i % 3 === 2 ? i - 2 : i + 1] ?? 0;
    if (((sides[from] ?? 0) & (sides[to] ?? 0)) === 0) continue;
    const first = positions.length / 3;
    addSpoke(from);
    addSpoke(to);
    for (let a = first, b = first + rings.length; a + 1 < first + rings.length; ++a, ++b)
      index.push(b, a, a + 1, b, a + 1, b + 1);
  }
  if (index.length === 0) return undefined;
  return new BufferGeometry()
    .setIndex(index)
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("normal", new BufferAttribute(new Float32Array(normals), 3))
    .setAttribute("cover", new BufferAttribute(new Float32Array(cover), floatsPerCover))
    .setAttribute("topsoil", new BufferAttribute(new Float32Array(topsoils), 2));
}
