import {
  Color,
  DoubleSide,
  Group,
  Mesh,
  Plane,
  type Ray,
  ShaderMaterial,
  Uniform,
  UniformsLib,
  UniformsUtils,
  Vector3,
} from "three";

import type { Sea, SeaView, ServerMessage } from "../../messages";
import type { SeaFrame } from "../../sea-frame";
import type { Layer, Quality, Surroundings } from "../layer";
import { outdoorUniforms, submerge } from "../sky/outdoors";
import { fragmentShader, vertexShader } from "./glsl";
import { Spouts } from "./spouts";
import { Surface } from "./surface";
import { packTrains } from "./trains";

const sizes: Record<Quality, { columns: number; rows: number; trains: number }> = {
  low: { columns: 81, rows: 104, trains: 24 },
  high: { columns: 161, rows: 200, trains: 96 },
};
/** The share of the light that comes from all round under water, and what is lost for each m of depth. */
const underWater = { colour: new Color(0.006, 0.04, 0.05), dimming: 0.06, extinction: 0.06 };
/** m */
const slack = 0.25;

/** The sea's mesh, which the page asks for one at a time, and its spouts. It makes nothing until there is a sea. */
export class SeaLayer implements Layer {
  readonly object = new Group();
  readonly surface = new Surface();
  isSubmerged = false;
  /** Made for the first frame. */
  drawn?: { readonly mesh: Mesh; readonly spouts: Spouts };
  private sea: Sea | null = null;
  private isWaiting = false;
  private readonly uniforms;

  constructor(private readonly surroundings: Surroundings) {
    this.uniforms = {
      trains: new Uniform(new Float32Array(4 * sizes[surroundings.quality].trains)),
      trainCount: new Uniform(0),
      seaClock: new Uniform(0),
      level: new Uniform(0),
      waveHeight: new Uniform(0),
      isSubmerged: new Uniform(false),
    };
  }

  get busy(): boolean {
    if (!this.sea) return false;
    const [x = Infinity, y = 0] = this.surface.frame?.origin ?? [];
    const focus = this.focus(this.sea);
    return Math.hypot(focus.x - x, focus.y - y) > slack;
  }

  hear(message: ServerMessage): void {
    if (message.type === "state") this.sea = message.sea;
  }

  /** What to ask the server for now, if anything. So a page that draws slowly, or not at all, gets as little. */
  request(): SeaView | undefined {
    if (!this.sea || this.isWaiting) return undefined;
    this.isWaiting = true;
    const { columns, rows } = sizes[this.surroundings.quality];
    return { type: "seaView", at: this.focus(this.sea).clampScalar(-1e6, 1e6).toArray(), columns, rows };
  }

  apply(frame: SeaFrame): void {
    this.isWaiting = false;
    if (frame.vertices.length === 0) return;
    this.surface.hear(frame);
    this.drawn ??= this.build();
    this.drawn.mesh.geometry = this.surface.geometry;
    this.drawn.spouts.hear(frame);
  }

  /** Where a ray from above meets the mean level. */
  pick(ray: Ray): Vector3 | undefined {
    if (!this.sea || ray.origin.z < this.sea.level) return undefined;
    return ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -this.sea.level), new Vector3()) ?? undefined;
  }

  /** After the weather's, whose haze it replaces under water. */
  advance(seconds: number): void {
    const { sea, surface, uniforms } = this;
    const { air, camera } = this.surroundings;
    this.object.visible = sea !== null;
    this.isSubmerged = false;
    if (!sea || !surface.frame) return;
    surface.advance(seconds);
    this.drawn?.spouts.puffs.advance(camera);
    const { x, y, z } = camera.position;
    const level = surface.frame.origin[2];
    uniforms.trainCount.value = packTrains(surface.frame, [x, y], surface.clock, uniforms.trains.value);
    uniforms.seaClock.value = surface.clock % 1000; // The ripples' pattern has then come round.
    uniforms.level.value = level;
    uniforms.waveHeight.value = sea.height;
    uniforms.isSubmerged.value = this.isSubmerged = z < level + 2 * sea.height + 1 && z < surface.heightAt(x, y);
    if (!this.isSubmerged) return;
    const light = air.sunlight.clone().multiplyScalar(Math.max(air.sunDirection.z, 0)).add(air.skylight);
    light.multiply(underWater.colour).multiplyScalar(Math.exp(-underWater.dimming * Math.max(level - z, 0)));
    submerge(underWater.extinction, light);
  }

  /** The mesh is finest ahead of the camera, which is where a boat that it chases has its wake. */
  private focus({ level }: Sea): Vector3 {
    const { camera } = this.surroundings;
    const height = Math.abs(camera.position.z - level);
    const ahead = camera.getWorldDirection(new Vector3());
    const reach = height * Math.min(2, 1 / Math.abs(ahead.z));
    return ahead
      .multiplyScalar(reach)
      .add(camera.position)
      .setZ(level + Math.max(height, 3));
  }

  private build(): { mesh: Mesh; spouts: Spouts } {
    const { air, quality } = this.surroundings;
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...air.uniforms, ...outdoorUniforms, ...this.uniforms },
      defines: { MOST_TRAINS: sizes[quality].trains },
      fog: true,
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      dithering: true,
    });
    const mesh = new Mesh(undefined, material);
    mesh.frustumCulled = false;
    // Before smoke and marks, which are above it.
    mesh.renderOrder = -1;
    const spouts = new Spouts(this.surroundings);
    this.object.add(mesh, spouts.puffs.object);
    return { mesh, spouts };
  }
}
