import { BufferAttribute, BufferGeometry, Mesh, ShaderMaterial, Uniform, Vector3 } from "three";

import type { Weather } from "../../environment-messages";
import type { Quality } from "../layer";
import { chanceFrom } from "../shapes/chance";
import type { Air } from "../sky/air";
import { outdoorsGlsl, outdoorUniforms } from "../sky/outdoors";

/**
 * `heaviest` is the mm/h at which all are drawn, and `speed` the m/s at which they fall. `windShare` is less for
 * flakes, which at the wind's whole speed would only flicker. A drop is drawn as the way that it goes in `streak` s.
 */
const kinds = {
  snowfall: { heaviest: 4, speed: 1.1, windShare: 0.2, sway: 0.2, girth: 1, streak: 0, opacity: 0.9 },
  rain: { heaviest: 16, speed: 7, windShare: 0.4, sway: 0, girth: 0.4, streak: 0.03, opacity: 0.3 },
};
/** m across the smallest cube of them around the eye. The others are 2 and 4 times as wide. */
const cube = 14;

const vertexShader = /* glsl */ `
${outdoorsGlsl}
uniform vec3 drift;
uniform vec3 streak;
uniform vec3 habit;  // sway, girth and opacity
uniform vec3 sunlight;
uniform vec3 skylight;
uniform float clock;
attribute vec3 corner;  // and its luck
varying vec2 vAt;
flat varying vec4 vColour;

void main() {
  float luck = corner.z, side = ${cube.toFixed(1)} * exp2(floor(3.0 * luck));
  vec3 sway = habit.x * sin(clock * vec3(0.9, 1.3, 0.7) + 400.0 * position.yzx);
  vec3 off = (fract(position + (drift + sway - cameraPosition) / side) - 0.5) * side;
  vec3 seen = mat3(viewMatrix) * off, trail = mat3(viewMatrix) * streak;
  float away = length(off);
  // A far one is drawn larger than life, or it would fall between the pixels.
  float radius = habit.y * (0.007 + 0.0015 * away) * (0.6 + fract(37.0 * luck));
  vec2 way = trail.xy - seen.xy * trail.z / seen.z, along = normalize(way + vec2(0.0, 1e-5));
  seen.xy += corner.x * radius * vec2(along.y, -along.x) + corner.y * (radius * along + way);
  vec3 light = 0.42 * skylight + 0.2 * sunlight, towards;
  for (int lamp = 0; lamp < lampCount; ++lamp) light += 0.25 * lampLight(lamp, cameraPosition + off, towards);
  vColour = vec4(asSeen(light), habit.z * smoothstep(0.5, 1.5, away) * (1.0 - smoothstep(0.3, 0.5, away / side)));
  vAt = corner.xy;
  gl_Position = projectionMatrix * vec4(seen, 1.0);
}
`;

const fragmentShader = /* glsl */ `
varying vec2 vAt;
flat varying vec4 vColour;

void main() {
  gl_FragColor = vec4(vColour.rgb, vColour.a * (1.0 - smoothstep(0.3, 1.0, length(vAt))));
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`;

/** Falling rain or snow. Each drop keeps its place in the world, and comes in again when it leaves its cube. */
export class Precipitation {
  readonly object: Mesh;
  private readonly count: number;
  private readonly drift = new Vector3();
  private readonly streak = new Vector3();

  constructor(
    private readonly kind: keyof typeof kinds,
    quality: Quality,
    air: Air,
  ) {
    this.count = quality === "high" ? 60000 : 16000;
    const { sway, girth, opacity } = kinds[kind];
    const own = { drift: new Uniform(this.drift), streak: new Uniform(this.streak) };
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { ...air.uniforms, ...outdoorUniforms, ...own, habit: new Uniform(new Vector3(sway, girth, opacity)) },
      transparent: true,
      depthWrite: false,
    });
    this.object = new Mesh(new BufferGeometry(), material);
    this.object.frustumCulled = this.object.visible = false;
    this.object.renderOrder = 2;
  }

  advance(seconds: number, weather: Weather): void {
    const { heaviest, speed, windShare, streak } = kinds[this.kind];
    const shown = Math.round(this.count * Math.min(weather[this.kind] / heaviest, 1));
    this.object.visible = shown > 0;
    if (shown > 0 && !this.object.geometry.hasAttribute("corner")) this.scatter();
    this.object.geometry.setDrawRange(0, 3 * shown);
    const velocity = new Vector3(windShare * weather.wind_east, windShare * weather.wind_north, -speed);
    this.streak.copy(velocity).multiplyScalar(streak);
    this.drift.addScaledVector(velocity, seconds);
    for (const axis of ["x", "y", "z"] as const) this.drift[axis] %= 4 * cube;
  }

  private scatter(): void {
    const chance = chanceFrom(8);
    const [positions, corners] = [new Float32Array(9 * this.count), new Float32Array(9 * this.count)];
    for (let i = 0; i < this.count; ++i) {
      const [at, luck] = [[chance(), chance(), chance()], chance()];
      positions.set([...at, ...at, ...at], 9 * i);
      // A triangle around the unit circle.
      corners.set([-1.74, -1, luck, 1.74, -1, luck, 0, 2, luck], 9 * i);
    }
    this.object.geometry
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("corner", new BufferAttribute(corners, 3));
  }
}
