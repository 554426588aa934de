import type { Vec2 } from "../../../messages";
import type { Mesher } from "../../shapes/mesher";
import { atHeight } from "../../shapes/plan";
import { block, rectangle, rod } from "../../shapes/solids";
import { amber, black, chrome, paint } from "../paint";
import { glasshouse, rail, shell } from "./fittings";

const white = paint(0xeeeeea, 0.35, 0, 0);
const navy = paint(0x1b3557, 0.3, 0, 0);
const orange = paint(0xe8590f, 0.45, 0, 0);
const deck = paint(0x8d9295, 0.8, 0, 0);

/** From the stern to the bow: x, the half beam, and the z of the keel, the chine and the deck's edge. */
const stations = [
  [-4.5, 1.38, -0.5, -0.25, 0.95],
  [-2, 1.5, -0.55, -0.27, 0.97],
  [0.8, 1.48, -0.55, -0.22, 1.05],
  [2.4, 1.16, -0.52, -0.05, 1.15],
  [3.6, 0.62, -0.3, 0.25, 1.25],
  [4.5, 0.04, 0.9, 1.0, 1.33],
] as const;

/** A pilot boat, 9 m long and 3 m wide, about its centre of mass. */
// prettier-ignore
export function boat(mesher: Mesher): void {
  const along = (section: (half: number, keel: number, chine: number, edge: number) => Vec2[]) =>
    stations.map(([x, half, keel, chine, edge]) => [x, section(half, keel, chine, edge)] as const);
  shell(mesher, along((half, keel, chine, edge) => [[0.01, keel], [0.86 * half, chine], [half, edge]]), navy);
  shell(mesher, along((half, _keel, _chine, edge) => [[0.95 * half, edge], [0.9 * half, edge + 0.04]]), deck);
  shell(mesher, [[1.2, [[0.9, 1.05], [0.8, 1.55]]], [2.9, [[0.55, 1.15], [0.45, 1.42]]]], white);
  block(mesher, [-1.5, 1.4], [-1, 1], [1, 1.75], white, 0.06);
  glasshouse(mesher, atHeight(rectangle([-1.42, 1.32], [-0.93, 0.93]), 1.75), atHeight(rectangle([-1.36, 0.95], [-0.85, 0.85]), 2.45), 0.1, white);
  block(mesher, [-1.8, 1.15], [-0.98, 0.98], [2.45, 2.58], orange, 0.05);
  rod(mesher, [-0.7, 0, 2.55], [-0.9, 0, 3.7], 0.035, white);
  rod(mesher, [-0.9, 0, 3.7], [-0.9, 0, 3.82], 0.06, amber);
  rod(mesher, [0.1, 0, 2.58], [0.1, 0, 2.8], 0.3, white);
  block(mesher, [-3.7, -2.4], [-0.55, 0.55], [0.98, 1.3], white, 0.05);
  mesher.bothSides(() => {
    rail(mesher, stations.map(([x, half, , , edge]) => [x, half, edge - 0.06]), black, 0.09);
    rail(mesher, stations.map(([x, half, , , edge]) => [x - 0.05, 0.9 * half, edge + 0.65]), chrome, 0.022);
    for (const [x, half, , , edge] of stations) rod(mesher, [x, 0.9 * half, edge], [x - 0.05, 0.9 * half, edge + 0.65], 0.02, chrome, 6);
  });
}
