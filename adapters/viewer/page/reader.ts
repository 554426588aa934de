/** Reads a binary message, which is little-endian, and has each part padded to four bytes. */
export class Reader {
  private offset = 0;
  private readonly view: DataView;

  constructor(private readonly buffer: ArrayBuffer) {
    this.view = new DataView(buffer);
  }

  whole(): number {
    return this.view.getUint32(this.take(4), true);
  }
  double(): number {
    return this.view.getFloat64(this.take(8), true);
  }
  floats(count: number): Float32Array {
    return new Float32Array(this.buffer, this.take(4 * count), count);
  }
  shorts(count: number): Uint16Array {
    return new Uint16Array(this.buffer, this.take(4 * Math.ceil(count / 2)), count);
  }
  wholes(count: number): Uint32Array {
    return new Uint32Array(this.buffer, this.take(4 * count), count);
  }
  bytes(count: number): DataView {
    return new DataView(this.buffer, this.take(4 * Math.ceil(count / 4)), count);
  }
  list<T>(read: (index: number) => T): T[] {
    return Array.from({ length: this.whole() }, (_, i) => read(i));
  }

  private take(bytes: number): number {
    this.offset += bytes;
    return this.offset - bytes;
  }
}
