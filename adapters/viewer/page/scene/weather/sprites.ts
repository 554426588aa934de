import {
  BufferAttribute,
  CustomBlending,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  OneFactor,
  ShaderMaterial,
  Uniform,
  Vector3,
} from "three";

import { type Sprite, textures } from "../../environment-messages";
import type { Surroundings } from "../layer";
import { chance } from "../sky/noise";
import { outdoorUniforms } from "../sky/outdoors";
import { billowTexture } from "./billows";
import { fragmentShader, vertexShader } from "./sprite-glsl";
import { backToFront } from "./tracker";

/** The server gives a page no more. */
const mostSprites = 8000;
const floats = 15;
/** m from the eye within which a sprite fades where it meets the ground. */
const groundedRange = 600;
const noGround = -1e6;

/** Clouds, smoke, dust, flares and flashes, in one draw call. */
export class Sprites {
  readonly object: Mesh<InstancedBufferGeometry>;
  private readonly buffer = new InstancedInterleavedBuffer(new Float32Array(floats * mostSprites), floats);
  private readonly gain = new Uniform(0);

  constructor(private readonly surroundings: Surroundings) {
    const { air } = surroundings;
    const geometry = new InstancedBufferGeometry()
      .setIndex([0, 1, 2, 0, 2, 3])
      .setAttribute("position", new BufferAttribute(new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]), 3));
    this.buffer.setUsage(DynamicDrawUsage);
    for (const [i, name] of ["centre", "size", "colour", "look"].entries())
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, Math.min(floats - 4 * i, 4), 4 * i));
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { ...air.uniforms, ...outdoorUniforms, gain: this.gain, billows: new Uniform(billowTexture()) },
      transparent: true,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
    });
    this.object = new Mesh(geometry, material);
    this.object.frustumCulled = this.object.visible = false;
    this.object.renderOrder = 0.5;
  }

  show(sprites: readonly Sprite[]): void {
    const { air, camera, ground } = this.surroundings;
    const eye = camera.position;
    const forward = camera.getWorldDirection(new Vector3());
    const seen = backToFront(sprites, [eye.x, eye.y, eye.z], [forward.x, forward.y, forward.z]).slice(-mostSprites);
    for (const [i, sprite] of seen.entries()) {
      const [x, y, z, length, width, height, heading, opacity, red, green, blue, luminance, texture, seed] = sprite;
      const isNear = texture === textures.billow && Math.hypot(x - eye.x, y - eye.y) < groundedRange;
      const floor = (isNear ? ground.heightAt(x, y) : undefined) ?? noGround;
      const look = [luminance, texture, chance(seed, 0, 0)];
      this.buffer.set([x, y, z, floor, length, width, height, heading, red, green, blue, opacity, ...look], floats * i);
    }
    this.gain.value = air.gain;
    this.object.geometry.instanceCount = seen.length;
    this.object.visible = seen.length > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, floats * seen.length);
    this.buffer.needsUpdate = true;
  }
}
