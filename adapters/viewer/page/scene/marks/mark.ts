import { type BufferGeometry, DoubleSide, GreaterDepth, Group, Mesh, MeshBasicMaterial } from "three";

const plain = { vertexColors: true, side: DoubleSide, fog: false, toneMapped: false, forceSinglePass: true };

/** A mark keeps its colour in any light, and shows faintly through whatever hides it. */
export class Mark extends Group {
  private readonly faint = new Mesh(
    undefined,
    new MeshBasicMaterial({ ...plain, transparent: true, opacity: 0.35, depthWrite: false, depthFunc: GreaterDepth }),
  );
  private readonly solid = new Mesh(undefined, new MeshBasicMaterial({ ...plain, transparent: true }));

  constructor() {
    super();
    // The faint one comes first, or a mark would show through itself.
    [this.faint.renderOrder, this.solid.renderOrder] = [2, 3];
    this.add(this.faint, this.solid);
    this.visible = false;
  }

  /** Frees the last geometry. */
  show(geometry: BufferGeometry | undefined): void {
    this.solid.geometry.dispose();
    if (geometry) this.faint.geometry = this.solid.geometry = geometry;
    this.visible = geometry !== undefined;
  }
}
