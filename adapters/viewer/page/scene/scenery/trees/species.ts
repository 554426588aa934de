// Trees of limbs and cut-out sprays. Each is 1 high and about 1 wide, with its foot at the origin.

import { type BufferGeometry, MathUtils, Vector3 } from "three";

import { type Chance, chanceFrom } from "../../shapes/chance";
import { type Finish, geometryOf, type Mesher, shaded, tinted } from "../../shapes/mesher";
import { pairsOf, steps } from "../../shapes/plan";
import type { Dress } from "../../winter/dress";
import { uvOf } from "./foliage";

/** Of broad-leaved trees, and again of conifers. */
export const shapesOfEach = 3;

const up = new Vector3(0, 0, 1);
const snow = tinted(0xdadfe8);

function anyWay(chance: Chance): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.acos(chance(-1, 1)), chance(0, 2 * Math.PI));
}

/** Through joints, each with its radius. */
function limb(mesher: Mesher, joints: readonly [Vector3, number][], sides: number, bark: Finish): void {
  const rings = joints.map(([at, radius], joint) =>
    steps(0, 1, sides).map((u) => {
      const out = new Vector3(Math.cos(2 * Math.PI * u), Math.sin(2 * Math.PI * u), 0);
      return mesher.vertex(at.clone().addScaledVector(out, radius).toArray(), out, bark, uvOf("bark", u, joint % 2));
    }),
  );
  for (const [lower, upper] of pairsOf(rings)) {
    for (let i = 0; i < sides; ++i)
      mesher.face([lower[i], lower[i + 1], upper[i + 1], upper[i]].map((corner) => corner ?? 0));
  }
}

/** Sprays are lit as parts of their bough and of the whole crown, not by the way that each happens to face. */
function bough(mesher: Mesher, middle: Vector3, radius: number, heart: Vector3, leaf: Finish, chance: Chance): void {
  for (let spray = 0; spray < 13; ++spray) {
    const out = anyWay(chance);
    const centre = middle.clone().addScaledVector(out, radius * chance(0.45, 0.85));
    const facing = anyWay(chance).multiplyScalar(0.9).add(out).normalize();
    const across = anyWay(chance).cross(facing).setLength(chance(0.075, 0.11));
    const along = facing.clone().cross(across);
    // prettier-ignore
    const corners = ([[0, 0], [1, 0], [1, 1], [0, 1]] as const).map(([u, v]) => {
      const at = centre.clone().addScaledVector(across, 2 * u - 1).addScaledVector(along, 2 * v - 1);
      const fromHeart = at.clone().sub(heart);
      const light = MathUtils.clamp(0.2 + 1.7 * fromHeart.length() + 0.5 * fromHeart.z, 0.35, 1.1);
      const normal = fromHeart.normalize().addScaledVector(at.clone().sub(middle).normalize(), 0.8).addScaledVector(up, 0.5);
      return mesher.vertex(at.toArray(), normal, shaded(leaf, light), uvOf("leaves", u, v));
    });
    mesher.face(corners);
  }
}

function broadLeaved(mesher: Mesher, colour: number, chance: Chance): void {
  const bark = tinted(0x6b5d4c);
  const heart = new Vector3(0, 0, 0.55);
  const fork = new Vector3(chance(-0.02, 0.02), chance(-0.02, 0.02), 0.26);
  // prettier-ignore
  limb(mesher, [[new Vector3(0, 0, -0.1), 0.045], [new Vector3(0, 0, 0.04), 0.026], [fork, 0.021], [new Vector3(0, 0, 0.8), 0.005]], 7, bark);
  const boughs = 21;
  for (let i = 0; i < boughs; ++i) {
    // On a spiral of golden angles, which spreads them evenly over the crown.
    const rise = 1 - (1.65 * (i + 0.3)) / boughs;
    const [angle, out] = [2.4 * i + chance(-0.4, 0.4), Math.sqrt(1 - rise * rise) * chance(0.2, 0.43)];
    const middle = new Vector3(out * Math.cos(angle), out * Math.sin(angle), heart.z + rise * chance(0.22, 0.35));
    bough(mesher, middle, chance(0.085, 0.13), heart, shaded(tinted(colour), chance(0.8, 1.2)), chance);
    if (i % 2 === 1) continue;
    const start = fork.clone().lerp(heart, Math.max(rise, -0.1));
    const elbow = start.clone().lerp(middle, 0.55).addScaledVector(up, -0.02);
    limb(
      mesher,
      [
        [start, 0.013],
        [elbow, 0.008],
        [middle, 0.003],
      ],
      4,
      shaded(bark, 0.7),
    );
  }
}

function conifer(mesher: Mesher, colour: number, laden: number, chance: Chance): void {
  // prettier-ignore
  limb(mesher, [[new Vector3(0, 0, -0.1), 0.05], [new Vector3(0, 0, 0.03), 0.03], [new Vector3(0, 0, 0.3), 0.022], [new Vector3(0, 0, 0.96), 0.003]], 6, tinted(0x5a4636));
  const lowest = chance(0.16, 0.26);
  const boughs = 130;
  for (let i = 0; i < boughs; ++i) {
    const share = i / (boughs - 1);
    const z = lowest + (0.97 - lowest) * share ** 0.92;
    const length = (0.05 + 0.5 * (1 - share) ** 0.9) * chance(0.72, 1.05);
    const angle = 2.4 * i + chance(-0.5, 0.5);
    const out = new Vector3(Math.cos(angle), Math.sin(angle), 0);
    const droop = share > 0.96 ? -0.7 : chance(0.14, 0.3);
    const needles = shaded(tinted(colour), chance(0.8, 1.2));
    // Each is a ridge whose sides hang down, so that it shows from the side too.
    const rib = (v: number, isSnow: boolean): number[] =>
      [0, 0.5, 1].map((u) => {
        const aside = (u - 0.5) * (0.8 * length + 0.04);
        const at = new Vector3(-out.y * aside, out.x * aside, z - droop * length * v - 0.42 * Math.abs(aside));
        at.addScaledVector(out, length * v);
        const normal = new Vector3(at.x, at.y, 0).normalize().addScaledVector(out, 0.3).addScaledVector(up, 0.45);
        if (isSnow) return mesher.vertex([at.x, at.y, at.z + 0.012], normal.add(up), snow, uvOf("snow", u, v));
        return mesher.vertex(
          at.toArray(),
          normal,
          shaded(needles, 0.35 + 0.3 * share + 0.65 * v),
          uvOf("needles", u, v),
        );
      });
    for (const isSnow of (0.618 * i) % 1 < 0.38 * laden ? [false, true] : [false]) {
      const [[a = 0, b = 0, c = 0], [d = 0, e = 0, f = 0]] = [rib(0, isSnow), rib(1, isSnow)];
      mesher.face([a, d, e, b]);
      mesher.face([b, e, f, c]);
    }
  }
}

/** The broad-leaved come first. */
export function growTrees({ leaves, laden }: Dress): BufferGeometry[] {
  return [
    ...[0x66803c, 0x587638, 0x6f8440].map((green, i) =>
      geometryOf((mesher) => {
        broadLeaved(mesher, leaves?.[i] ?? green, chanceFrom(green));
      }),
    ),
    ...[0x4d683f, 0x466343, 0x566e40].map((green) =>
      geometryOf((mesher) => {
        conifer(mesher, green, laden, chanceFrom(green));
      }),
    ),
  ];
}
