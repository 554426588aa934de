// The binary message that answers `SeaView`: the sea at one moment. ../sea/sea_ig.cpp writes it.

import type { Vec2, Vec3 } from "./messages";
import { Reader } from "./reader";

/** "sea", which no update of the ground starts with. */
const tag = 0x616573;
const bytesPerVertex = 24;

/** Where each of a vertex's floats is. */
export const vertexLayout = {
  /** x, y and z in the world. */
  position: 0,
  /** The rise of the surface for each m east and north. */
  slope: 3,
  /** m of depth, up to 100; the share that is foam; the mean square slope of shorter waves; m to its neighbours. */
  water: 5,
  /** 1 where it is frozen. */
  ice: 9,
} as const;
export const floatsPerVertex = 10;

/** It raises the open sea by `amplitude cos(dot(wave, p - origin) - frequency (t - clock) + phase)`. */
export interface Train {
  readonly wave: Vec2;
  readonly amplitude: number;
  readonly frequency: number;
  readonly phase: number;
}

/** Water that a splash throws up. */
export interface Spout {
  readonly id: number;
  readonly at: Vec2;
  readonly radius: number;
  readonly height: number;
  readonly age: number;
}

export interface SeaFrame {
  readonly clock: number;
  /** At the sea's mean level, in the middle of the mesh. */
  readonly origin: Vec3;
  readonly trains: readonly Train[];
  readonly spouts: readonly Spout[];
  /** Three for each triangle. They come only when they differ from the last. */
  readonly corners?: Uint32Array;
  /** None if there is no sea. */
  readonly vertices: Float32Array;
}

export function isSeaFrame(buffer: ArrayBuffer): boolean {
  return new Reader(buffer).whole() === tag;
}

/**
 * Each is three floats from the origin; five shares of 65,535, for the normal's x and y, the depth, the root of
 * the spacing, and the roughness; and two shares of 255, for foam and ice.
 */
function readVertices(reader: Reader, [east, north, up]: Vec3): Float32Array {
  const count = reader.whole();
  const bytes = reader.bytes(bytesPerVertex * count);
  const vertices = new Float32Array(floatsPerVertex * count);
  const share = (offset: number): number => bytes.getUint16(offset, true) / 65_535;
  for (let from = 0, to = 0; to < vertices.length; from += bytesPerVertex) {
    const x = 2 * share(from + 12) - 1;
    const y = 2 * share(from + 14) - 1;
    const z = Math.sqrt(Math.max(1 - x * x - y * y, 0.04));
    vertices[to++] = east + bytes.getFloat32(from, true);
    vertices[to++] = north + bytes.getFloat32(from + 4, true);
    vertices[to++] = up + bytes.getFloat32(from + 8, true);
    vertices[to++] = -x / z;
    vertices[to++] = -y / z;
    vertices[to++] = 100 * share(from + 16);
    vertices[to++] = bytes.getUint8(from + 22) / 255;
    vertices[to++] = share(from + 20);
    vertices[to++] = 1e4 * share(from + 18) ** 2;
    vertices[to++] = bytes.getUint8(from + 23) / 255;
  }
  return vertices;
}

export function readSeaFrame(buffer: ArrayBuffer): SeaFrame {
  const reader = new Reader(buffer);
  reader.whole();
  const clock = reader.double();
  const origin = [reader.double(), reader.double(), reader.double()] as const;
  const trains = reader.list((): Train => {
    const [x = 0, y = 0, amplitude = 0, frequency = 0, phase = 0] = reader.floats(5);
    return { wave: [x, y], amplitude, frequency, phase };
  });
  const spouts = reader.list((): Spout => {
    const id = reader.whole();
    const [x = 0, y = 0, radius = 0, height = 0, age = 0] = reader.floats(5);
    return { id, at: [x, y], radius, height, age };
  });
  const count = reader.whole();
  const corners = count > 0 ? reader.wholes(count).slice() : undefined;
  return { clock, origin, trains, spouts, corners, vertices: readVertices(reader, origin) };
}
