// Gives all of three's materials the environment's haze, its lamps, and the colours of night.

import { type Color, ShaderChunk, ShaderLib, Uniform } from "three";

import type { Haze, Lamp } from "../../environment-messages";
import type { Vec3 } from "../../messages";

/** The server's agent has as many lights. */
const mostLamps = 4;

// Three copies a stock material's uniforms, but shares their typed arrays. A page has one stage at a time.
const airData = new Float32Array(4 * 4);
const lampData = new Float32Array(4 * 2 * mostLamps);

/** For a material of our own that has `fog`. */
export const outdoorUniforms = { airData: new Uniform(airData), lampData: new Uniform(lampData) };

/** The colours are in the picture's units. */
export function setHaze(haze: Haze, colour: Color, glow: Color, [east, north]: Vec3, night: number): void {
  const plan = Math.hypot(east, north, 0.2);
  airData.set([haze.extinction, 1 / haze.scaleHeight, haze.fogExtinction, haze.fogTop, ...colour, haze.level]);
  airData.set([...glow, night, east / plan, north / plan], 8);
}

/** Puts even water in the place of the haze, until that is next set. */
export function submerge(extinction: number, colour: Color): void {
  airData.set([extinction, 0, 0, 0, ...colour, 0, 0, 0, 0]);
}

export function setLamps(lamps: readonly Lamp[], gain: number): void {
  const lit = lamps.slice(0, mostLamps);
  airData[14] = lit.length;
  for (const [i, { at, cone, colour, intensity }] of lit.entries())
    lampData.set([...at, cone, ...colour, gain * intensity], 8 * i);
}

/** For either stage of a shader. */
export const outdoorsGlsl = /* glsl */ `
uniform vec4 airData[4];
uniform vec4 lampData[${2 * mostLamps}];
#define nightSight airData[2].w
#define lampCount int(airData[3].z)

vec3 glowTowards(vec3 direction) {
  float facing = 0.5 + 0.5 * dot(direction.xy, airData[3].xy);
  return airData[2].rgb * facing * facing * facing * facing;
}

vec3 hazeTowards(vec3 direction) {
  return airData[1].rgb + glowTowards(direction);
}

// The optical depths of the haze and of the low fog, along a ray from the eye.
vec2 hazeDepths(vec3 ray) {
  vec2 heights = cameraPosition.z + vec2(min(ray.z, 0.0), max(ray.z, 0.0));
  vec2 thinned = max(heights - airData[1].w, 0.0) * airData[0].y;
  float rise = max(thinned.y - thinned.x, 0.01);
  float inFog = clamp((airData[0].w - heights.x) / max(heights.y - heights.x, 0.01), 0.0, 1.0);
  return length(ray) * vec2(airData[0].x * exp(-thinned.x) * (1.0 - exp(-rise)) / rise, airData[0].z * inFog);
}

float clearness(vec3 ray) {
  return exp(-dot(hazeDepths(ray), vec2(1.0)));
}

// On a surface that faces it. It is held back from burning out what is close to it.
vec3 lampLight(int lamp, vec3 place, out vec3 towards) {
  vec4 source = lampData[2 * lamp], light = lampData[2 * lamp + 1];
  towards = source.xyz - place;
  float strength = light.a / (dot(towards, towards) + 1.0);
  towards = normalize(towards);
  return light.rgb * strength / (1.0 + strength / 9.0) * smoothstep(source.w - 0.15, source.w, towards.z);
}

// In dim light the eye sees no colours, but a bluish grey.
vec3 asSeen(vec3 light) {
  float luminance = dot(light, vec3(0.25, 0.6, 0.15));
  return mix(light, luminance * vec3(0.62, 0.92, 1.6), 0.8 * nightSight / (1.0 + 400.0 * luminance * luminance));
}
`;

const lampsGlsl = /* glsl */ `
#if defined(USE_FOG) && defined(RE_Direct)
  for (int lamp = 0; lamp < lampCount; ++lamp) {
    vec3 towards;
    directLight.color = lampLight(lamp, cameraPosition + vRay, towards);
    directLight.direction = mat3(viewMatrix) * towards;
    irradiance += 0.15 * directLight.color * max(towards.z, 0.0);  // Off the ground that it lights.
    RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
  }
#endif
`;

/** Haze is light, so it comes before the tone mapping. A material may define `SEEN`, a share, to fade into it sooner. */
const hazeGlsl = /* glsl */ `
#ifdef USE_FOG
  #ifndef SEEN
    #define SEEN 1.0
  #endif
  gl_FragColor.rgb = asSeen(mix(hazeTowards(normalize(vRay)), gl_FragColor.rgb, SEEN * clearness(vRay)));
#endif
`;

const stock = { ...ShaderChunk };

/** Once, before any material is drawn. */
export function takeOutdoors(): void {
  ShaderChunk.fog_pars_vertex = "#ifdef USE_FOG\nvarying vec3 vRay;\n#endif";
  ShaderChunk.fog_vertex = "#ifdef USE_FOG\nvRay = mvPosition.xyz * mat3(viewMatrix);\n#endif";
  ShaderChunk.fog_pars_fragment = `#ifdef USE_FOG\nvarying vec3 vRay;\n${outdoorsGlsl}\n#endif`;
  ShaderChunk.fog_fragment = "";
  ShaderChunk.lights_fragment_begin = stock.lights_fragment_begin + lampsGlsl;
  ShaderChunk.tonemapping_fragment = hazeGlsl + stock.tonemapping_fragment;
  for (const { uniforms } of Object.values(ShaderLib)) Object.assign(uniforms, outdoorUniforms);
}
