import { Color, InstancedMesh, MathUtils, MeshLambertMaterial, Vector3 } from "three";

import type { DrawnGround } from "../layer";
import { chanceFrom } from "./chance";
import { geometryOf, placed, tinted } from "./mesher";
import { lump } from "./solids";

export interface Clod {
  readonly at: Vector3;
  readonly velocity: Vector3;
  readonly radius: number;
  readonly colour: Color;
  /** s, at the most. */
  readonly life: number;
}

export const gravity = 9.80665;

/** Thrown soil. Each clod is a function of its age by the clock, and ends where it lands. The oldest give way. */
export class Clods {
  readonly object: InstancedMesh;
  private live: (Clod & { readonly born: number })[] = [];

  constructor(
    private readonly most: number,
    private readonly ground: DrawnGround,
  ) {
    const geometry = geometryOf((mesher) => {
      lump(mesher, [0, 0, 0], [1.3, 1, 0.8], tinted(0xffffff), chanceFrom(6));
    });
    this.object = new InstancedMesh(geometry, new MeshLambertMaterial(), most);
    this.object.setColorAt(0, new Color());
    this.object.frustumCulled = this.object.visible = false;
  }

  add(clod: Clod): void {
    this.live.push({ ...clod, born: performance.now() });
    if (this.live.length > this.most) this.live.shift();
  }

  advance(): void {
    const { object } = this;
    const now = performance.now();
    object.count = 0;
    this.live = this.live.filter(({ at, velocity, radius, colour, life, born }) => {
      const age = (now - born) / 1000;
      const { x, y, z } = at.clone().addScaledVector(velocity, age);
      const height = z - (gravity * age * age) / 2;
      const hasLanded = gravity * age > velocity.z && height < (this.ground.heightAt(x, y) ?? -Infinity);
      if (age > life || hasLanded) return false;
      const size = new Vector3().setScalar(radius * (1 - MathUtils.smoothstep(age, 0.8 * life, life)));
      object.setMatrixAt(
        object.count,
        placed([x, y, height], [velocity.y * age, velocity.x * age, velocity.z]).scale(size),
      );
      object.setColorAt(object.count++, colour);
      return true;
    });
    object.visible = object.count > 0;
    object.instanceMatrix.needsUpdate = true;
    if (object.instanceColor) object.instanceColor.needsUpdate = true;
  }
}
