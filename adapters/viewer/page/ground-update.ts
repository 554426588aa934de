// A binary message: a step from one whole mesh of the ground to the next. It is little-endian, and each part
// is padded to four bytes. ../ig/ground_update.cpp writes it.

import { Reader } from "./reader";

/** A square of the IG's own undisturbed triangles, which meet those of its neighbours vertex to vertex. */
export interface Tile {
  /** Never used twice. Its triangle number i has the id `serial * idsPerTile + i`. */
  readonly serial: number;
  /** Each level's triangles are twice as wide as those of the one below. */
  readonly level: number;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** At the surface, for each vertex. */
  readonly soils: Uint16Array;
  /** Three for each triangle, counter-clockwise from above. */
  readonly corners: Uint16Array;
  /** For each vertex, in winter. The positions are then on top of it. */
  readonly cover?: Float32Array;
}

/**
 * Floats of what lies on a vertex: m of snow; its compaction, from 0 to 1; m from the ground up to the top of ice,
 * which is at least 0.001 on any, and negative where a lake's is broken; and m by which the snow is deeper than it fell.
 */
export const floatsPerCover = 4;

export const idsPerTile = 2048;

/** Floats for each corner of a `DeltaTriangle`: x, y, z; the normal; and m of change, loose soil, compaction. */
export const floatsPerCorner = 9;

export interface DeltaTriangle {
  /** Negative for one that the core made. Otherwise it is a tile's own, and its own parent. */
  readonly id: number;
  /** The tile's triangle that it lies in. */
  readonly parent: number;
  /** At the surface, at its centre: loose soil, or the stratum that is exposed. */
  readonly soil: number;
  /** The top three soils of the undisturbed ground, and the depths at which the second and the third start. */
  readonly strata: readonly [number, number, number];
  readonly depths: readonly [number, number];
  /** From 0, untouched, to 1, bare. */
  readonly disturbance: number;
  readonly corners: Float32Array;
  /** For each corner, in winter. */
  readonly cover?: Float32Array;
}

/** As the core gives it. No id occurs twice in one. A tile's own triangle may be deleted, and added again. */
export interface Delta {
  readonly deleted: readonly number[];
  readonly added: readonly DeltaTriangle[];
  readonly modified: readonly DeltaTriangle[];
}

/** Its parts apply in this order, and all between two frames. */
export interface GroundUpdate {
  /** Undoes all deltas so far. */
  readonly restore: boolean;
  /** Tiles that go, with all that deltas have made of them. */
  readonly dropped: readonly number[];
  readonly tiles: readonly Tile[];
  readonly deltas: readonly Delta[];
}

function readCover(reader: Reader): Float32Array | undefined {
  const count = reader.whole();
  return count > 0 ? reader.floats(floatsPerCover * count) : undefined;
}

function readTile(reader: Reader): Tile {
  const [serial, level, vertices, triangles] = [reader.whole(), reader.whole(), reader.whole(), reader.whole()];
  // Copies, so that a tile does not keep the whole message alive.
  return {
    serial,
    level,
    positions: reader.floats(3 * vertices).slice(),
    normals: reader.floats(3 * vertices).slice(),
    soils: reader.shorts(vertices).slice(),
    corners: reader.shorts(3 * triangles).slice(),
    cover: readCover(reader)?.slice(),
  };
}

function readTriangle(reader: Reader, cover: Float32Array | undefined): DeltaTriangle {
  const [id, parent] = [reader.double(), reader.double()];
  const [soil = 0, top = 0, second = 0, third = 0] = reader.shorts(4);
  const [upper = 0, lower = 0, disturbance = 0] = reader.floats(3);
  const corners = reader.floats(3 * floatsPerCorner);
  return { id, parent, soil, strata: [top, second, third], depths: [upper, lower], disturbance, corners, cover };
}

export function readGroundUpdate(buffer: ArrayBuffer): GroundUpdate {
  const reader = new Reader(buffer);
  const triangles = (): DeltaTriangle[] => {
    const [cover, size] = [readCover(reader), 3 * floatsPerCover];
    return reader.list((i) => readTriangle(reader, cover?.subarray(i * size, (i + 1) * size)));
  };
  return {
    restore: reader.whole() !== 0,
    dropped: reader.list(() => reader.whole()),
    tiles: reader.list(() => readTile(reader)),
    deltas: reader.list(() => ({
      deleted: reader.list(() => reader.double()),
      added: triangles(),
      modified: triangles(),
    })),
  };
}
