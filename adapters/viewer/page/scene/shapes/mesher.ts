import { BufferGeometry, Color, Euler, Float32BufferAttribute, Matrix3, Matrix4, Vector3 } from "three";

import type { Vec2, Vec3 } from "../../messages";
import { edgesOf, triangulate } from "./plan";

/** How a surface looks. `traits` reach the shader, and each material says what they mean. */
export interface Finish {
  readonly colour: Color;
  readonly traits: Vec3;
  /** m after which its texture comes again. */
  readonly repeat?: number;
}

/** A colour with no traits. */
export function tinted(colour: number): Finish {
  return { colour: new Color(colour), traits: [0, 0, 0] };
}

export function shaded(finish: Finish, brightness: number): Finish {
  return { ...finish, colour: new Color().copy(finish.colour).multiplyScalar(brightness) };
}

/** By Newell's method, so the polygon need not be convex or quite flat. */
export function normalOf(points: readonly Vec3[]): Vector3 {
  const normal = new Vector3();
  for (const [a, b] of edgesOf(points)) {
    normal.x += (a[1] - b[1]) * (a[2] + b[2]);
    normal.y += (a[2] - b[2]) * (a[0] + b[0]);
    normal.z += (a[0] - b[0]) * (a[1] + b[1]);
  }
  return normal.normalize();
}

/** Moves to a place, and there turns about x, then y, then z. */
export function placed(at: Vec3, [x, y, z]: Vec3 = [0, 0, 0]): Matrix4 {
  return new Matrix4().makeRotationFromEuler(new Euler(x, y, z, "ZYX")).setPosition(...at);
}

const scratch = new Vector3();

/** Gathers many small shapes into one geometry, which takes one draw call. */
export class Mesher {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colours: number[] = [];
  private readonly uvs: number[] = [];
  private readonly traits: number[] = [];
  private readonly indices: number[] = [];
  private frame = { points: new Matrix4(), normals: new Matrix3(), mirrors: false };

  get vertices(): number {
    return this.positions.length / 3;
  }

  /** What `draw` adds is in these axes. */
  within(axes: Matrix4, draw: () => void): void {
    const outer = this.frame;
    const points = outer.points.clone().multiply(axes);
    this.frame = { points, normals: new Matrix3().getNormalMatrix(points), mirrors: points.determinant() < 0 };
    draw();
    this.frame = outer;
  }

  /** As it is given, and mirrored in y. */
  bothSides(draw: () => void): void {
    draw();
    this.within(new Matrix4().makeScale(1, -1, 1), draw);
  }

  vertex(at: Vec3, normal: Vector3, finish: Finish, uv: Vec2 = [0, 0]): number {
    scratch.fromArray(at).applyMatrix4(this.frame.points);
    this.positions.push(scratch.x, scratch.y, scratch.z);
    scratch.copy(normal).applyNormalMatrix(this.frame.normals);
    this.normals.push(scratch.x, scratch.y, scratch.z);
    this.colours.push(finish.colour.r, finish.colour.g, finish.colour.b);
    this.uvs.push(uv[0], uv[1]);
    this.traits.push(...finish.traits);
    return this.vertices - 1;
  }

  /** Joins the vertices of a convex face, which turn counter-clockwise as seen from outside. */
  face(corners: readonly number[]): void {
    const first = corners[0] ?? 0;
    for (let i = 2; i < corners.length; ++i) {
      const [second = 0, third = 0] = [corners[i - 1], corners[i]];
      if (this.frame.mirrors) this.indices.push(first, third, second);
      else this.indices.push(first, second, third);
    }
  }

  /** A flat face. Without `uvs`, the texture's rows lie level on it. With four corners it must be convex. */
  polygon(points: readonly Vec3[], finish: Finish, uvs?: readonly Vec2[]): void {
    const normal = normalOf(points);
    if (normal.lengthSq() === 0) return;
    const across = Math.abs(normal.z) > 0.999 ? new Vector3(1, 0, 0) : new Vector3(-normal.y, normal.x, 0);
    across.setLength(1 / (finish.repeat ?? 1));
    const up = normal.clone().cross(across);
    const flat = points.map((at): Vec2 => [scratch.fromArray(at).dot(across), scratch.dot(up)]);
    const corners = points.map((at, i) => this.vertex(at, normal, finish, (uvs ?? flat)[i]));
    if (points.length <= 4) this.face(corners);
    else for (const triangle of triangulate([flat])) this.face(triangle.map((i) => corners[i] ?? 0));
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("normal", new Float32BufferAttribute(this.normals, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colours, 3))
      .setAttribute("uv", new Float32BufferAttribute(this.uvs, 2))
      .setAttribute("traits", new Float32BufferAttribute(this.traits, 3))
      .setIndex(this.indices);
  }
}

export function geometryOf(draw: (mesher: Mesher) => void): BufferGeometry {
  const mesher = new Mesher();
  draw(mesher);
  return mesher.geometry();
}
