import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
} from "three";

import { floatsPerVertex, type SeaFrame, vertexLayout } from "../../sea-frame";

/** s. The mesh takes a little longer to reach a frame than the next takes to come, so that it never stands still. */
const slack = 1.25;
const longestBlend = 0.2;
/** m. Between two meshes that lie farther apart, the waves would be flattened. */
const leap = 4;

/** The vertices that are drawn. They move evenly to those of each frame. */
export class Surface {
  geometry = new BufferGeometry();
  /** The newest. */
  frame?: SeaFrame;
  /** The sea's time that the vertices show. */
  clock = 0;
  private buffer = new InterleavedBuffer(new Float32Array(), floatsPerVertex);
  /** s until they are the frame's. */
  private left = 0;
  private sinceFrame = 0;

  get isMoving(): boolean {
    return this.left > 0;
  }

  hear(frame: SeaFrame): void {
    const last = this.frame;
    this.frame = frame;
    if (frame.corners) this.rebuild(frame.corners, frame.vertices.length);
    const moved = last ? Math.hypot(frame.origin[0] - last.origin[0], frame.origin[1] - last.origin[1]) : Infinity;
    const blends = !frame.corners && moved < leap && Math.abs(frame.clock - this.clock) < 2 * longestBlend;
    this.left = blends ? Math.min(slack * this.sinceFrame, longestBlend) : 0;
    this.sinceFrame = 0;
    if (!this.isMoving) this.approach(frame, 1);
  }

  advance(seconds: number): void {
    this.sinceFrame += seconds;
    if (!this.frame || !this.isMoving) return;
    this.approach(this.frame, Math.min(seconds / this.left, 1));
    this.left = Math.max(this.left - seconds, 0);
  }

  /** Of the nearest vertex. */
  heightAt(x: number, y: number): number {
    const { array } = this.buffer;
    let [least, height] = [Infinity, -Infinity];
    for (let i = 0; i < array.length; i += floatsPerVertex) {
      const away = ((array[i] ?? 0) - x) ** 2 + ((array[i + 1] ?? 0) - y) ** 2;
      if (away < least) [least, height] = [away, array[i + 2] ?? 0];
    }
    return height;
  }

  private approach({ vertices, clock }: SeaFrame, share: number): void {
    const drawn = this.buffer.array;
    if (share === 1) drawn.set(vertices);
    else for (let i = 0; i < vertices.length; ++i) drawn[i] = MathUtils.lerp(drawn[i] ?? 0, vertices[i] ?? 0, share);
    this.buffer.needsUpdate = true;
    this.clock = MathUtils.lerp(this.clock, clock, share);
  }

  private rebuild(corners: Uint32Array, floats: number): void {
    this.geometry.dispose();
    const buffer = new InterleavedBuffer(new Float32Array(floats), floatsPerVertex).setUsage(DynamicDrawUsage);
    this.buffer = buffer;
    this.geometry = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
    const starts = Object.entries(vertexLayout);
    for (const [i, [name, start]] of starts.entries()) {
      const size = (starts[i + 1]?.[1] ?? floatsPerVertex) - start;
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, start));
    }
  }
}
