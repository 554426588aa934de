import {
  Color,
  Fog,
  Group,
  HemisphereLight,
  PMREMGenerator,
  Scene,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { SunLight } from "three/addons/lights/SunLight.js";

import type { Layer, Surroundings } from "../layer";
import { dome } from "./dome";
import { takeOutdoors } from "./outdoors";

/** The shares of the light that the land sends back up. Snow lights all things from below. */
const albedo = { summer: new Color(0.2, 0.19, 0.12), winter: new Color(0.4, 0.44, 0.52) };
/** s between two pictures of the sky for things to mirror, at least. */
const mirrorInterval = 0.3;

/** The sky, its light, and the sun or the moon with its shadows. */
export class SkyLayer implements Layer {
  readonly object = new Group();
  private readonly sun = new SunLight();
  private readonly skylight = new HemisphereLight();
  /** Only high quality has a sky for things to mirror. */
  private readonly mirror?: { readonly generator: PMREMGenerator; readonly sky: Scene };
  private mirrored?: { readonly target: WebGLRenderTarget; readonly look: string; readonly clock: number };
  /** How many times the shadows' reach is doubled for the eye's height. */
  private doublings = 0;

  constructor(
    private readonly surroundings: Surroundings,
    renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    const { air, quality } = surroundings;
    this.skylight.position.set(0, 0, 1);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(quality === "high" ? 2048 : 768);
    this.object.add(dome(air, false), this.skylight, this.sun);
    takeOutdoors();
    // It only has the materials compiled with the haze, whose values are in outdoors.ts.
    scene.fog = new Fog(0);
    scene.environmentIntensity = 0.4;
    if (quality === "high")
      this.mirror = { generator: new PMREMGenerator(renderer), sky: new Scene().add(dome(air, true)) };
  }

  advance(): void {
    const { air, season } = this.surroundings;
    const { sun, skylight } = this;
    sun.position.copy(air.sunDirection);
    sun.color.copy(air.sunlight);
    // Some sunlight comes from all round, off clouds and hills.
    skylight.color.copy(air.sunlight).multiplyScalar(0.06).add(air.skylight);
    if (this.mirror) skylight.color.multiplyScalar(0.7);
    const level = air.sunlight.clone().multiplyScalar(Math.max(air.sunDirection.z, 0)).add(air.skylight);
    skylight.groundColor.lerpColors(albedo.summer, albedo.winter, season.whiteness).multiply(level);
    this.mirrorSky();
    this.fitShadows();
  }

  private mirrorSky(): void {
    const { mirror, mirrored } = this;
    if (!mirror) return;
    const { uniforms, sunDirection } = this.surroundings.air;
    const colours = [...uniforms.zenith.value, ...uniforms.horizon.value].map((part) => Math.log(part + 1e-3));
    const look = [...colours, ...sunDirection].map((part) => part.toFixed(1)).join();
    const clock = uniforms.clock.value;
    if (mirrored && (mirrored.look === look || clock - mirrored.clock < mirrorInterval)) return;
    this.mirrored = { target: mirror.generator.fromScene(mirror.sky, 0, 0.1, 10, { size: 64 }), look, clock };
    this.scene.environment = this.mirrored.target.texture;
    mirrored?.target.dispose();
  }

  /** The cascades keep still only while their reach and the near plane do, so both go in steps. */
  private fitShadows(): void {
    const { air, camera, ground, quality } = this.surroundings;
    const { x, y, z } = camera.position;
    const wanted = Math.log2(Math.max((z - (ground.heightAt(x, y) ?? z)) / 14, 1));
    if (Math.abs(wanted - this.doublings) > 0.7) this.doublings = Math.round(wanted);
    // From high up, a farther near plane also keeps distant surfaces apart in the depth buffer.
    camera.near = 0.2 * 2 ** Math.min(this.doublings, 8);
    camera.updateProjectionMatrix();
    const { shadow } = this.sun;
    shadow.camera.far = (quality === "high" ? 220 : 70) * 2 ** Math.min(this.doublings, 3);
    shadow.normalBias = (0.3 * shadow.camera.far) / shadow.mapSize.x;
    air.uniforms.shadowReach.value = shadow.camera.far;
  }
}
