import {
  type Camera,
  Color,
  DataTexture,
  InstancedBufferAttribute,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshBasicMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

import type { Vec2 } from "../../messages";
import { chanceFrom } from "./chance";
import { filtered } from "./painting";
import { patched } from "./patch";

/** A ball of dust, smoke or flame. Each pair is at its birth and at its end. */
export interface Puff {
  readonly at: Vector3;
  /** How far it goes in all, fast at first. */
  readonly drift: Vector3;
  /** m that it has fallen by its end. */
  readonly fall?: number;
  readonly radii: Vec2;
  readonly colours: readonly [Color, Color];
  readonly opacity: number;
  /** s */
  readonly life: number;
  /** The share of its life in which it comes into view. */
  readonly onset: number;
}

/** A ragged ball of billows, lit from above. */
function cloud(): DataTexture {
  const size = 128;
  const perlin = new ImprovedNoise();
  const density = (x: number, y: number): number =>
    [2.2, 4.7, 9.9, 21].reduce(
      (sum, waves) => sum + (1.5 * (Math.abs(perlin.noise(x * waves + 30, y * waves + 30, 0.4)) - 0.22)) / waves,
      0.8 - Math.hypot(x, y),
    );
  const texels = new Uint8Array(4 * size * size);
  for (let i = 0; i < size * size; ++i) {
    const [x, y] = [(2 * (i % size)) / size - 1, (2 * Math.floor(i / size)) / size - 1];
    const here = density(x, y);
    const light = MathUtils.clamp(0.66 + 1.3 * (here - density(x, y + 0.1)), 0.3, 1);
    texels.fill(255 * light, 4 * i, 4 * i + 3);
    texels[4 * i + 3] = 255 * MathUtils.smoothstep(Math.min(here, 2 * (0.97 - Math.hypot(x, y))), 0, 0.45);
  }
  return filtered(new DataTexture(texels, size, size));
}

/** Each puff is a function of its age by the clock, so it ends on time at any frame rate. The oldest give way. */
export class Puffs {
  readonly object: InstancedMesh;
  private readonly opacities: InstancedBufferAttribute;
  private live: (Puff & { readonly born: number; readonly roll: number })[] = [];
  private readonly chance = chanceFrom(5);

  constructor(private readonly most: number) {
    this.opacities = new InstancedBufferAttribute(new Float32Array(most), 1);
    const material = patched(new MeshBasicMaterial({ map: cloud(), transparent: true, depthWrite: false }), {
      vertex: { common: "attribute float density;", color_vertex: "vColor.a = density;" },
    });
    this.object = new InstancedMesh(
      new PlaneGeometry(2.9, 2.9).setAttribute("density", this.opacities),
      material,
      most,
    );
    this.object.setColorAt(0, new Color());
    this.object.frustumCulled = this.object.visible = false;
    this.object.renderOrder = 1;
  }

  add(puff: Puff): void {
    this.live.push({ ...puff, born: performance.now(), roll: this.chance(-1, 1) });
    if (this.live.length > this.most) this.live.shift();
  }

  advance(camera: Camera): void {
    const now = performance.now();
    this.live = this.live.filter(({ born, life }) => now - born < 1000 * life);
    const shown = this.live.map((puff) => {
      const age = (now - puff.born) / 1000 / puff.life;
      const spread = 0.7 * (1 - Math.exp(-14 * age)) + 0.3 * age;
      const at = puff.at.clone().addScaledVector(puff.drift, spread);
      at.z -= (puff.fall ?? 0) * age * age;
      return { puff, age, at, radius: MathUtils.lerp(...puff.radii, spread), distance: at.distanceTo(camera.position) };
    });
    shown.sort((a, b) => b.distance - a.distance);
    const [place, roll, colour] = [new Matrix4(), new Matrix4(), new Color()];
    shown.forEach(({ puff, age, at, radius, distance }, i) => {
      // Drawn nearer than it is, but no larger, so that the ground does not cut a hard line through it.
      const nearer = Math.min((0.7 * radius) / distance, 0.5);
      place.compose(
        at.lerp(camera.position, nearer),
        camera.quaternion,
        new Vector3().setScalar(radius * (1 - nearer)),
      );
      this.object.setMatrixAt(i, place.multiply(roll.makeRotationZ(puff.roll * (1 + age))));
      this.object.setColorAt(i, colour.lerpColors(...puff.colours, 1 - (1 - age) ** 4));
      const fade = (1 - MathUtils.smoothstep(age, 0.15, 1)) * MathUtils.smoothstep(distance, radius, 2.5 * radius);
      this.opacities.setX(i, puff.opacity * fade * Math.min(age / puff.onset, 1));
    });
    this.object.count = shown.length;
    this.object.visible = shown.length > 0;
    for (const attribute of [this.object.instanceMatrix, this.object.instanceColor, this.opacities]) {
      if (attribute) attribute.needsUpdate = true;
    }
  }
}
