import { paintGlsl } from "./painted";
import { meadowGlsl } from "./soils";

/** The vertex shader's part for a blade of grass. */
export const tuftGlsl = /* glsl */ `
${meadowGlsl}
${paintGlsl}
uniform sampler2D mottleMap;
uniform float clock;
uniform float withered;
uniform float wetness;
uniform float rime;
attribute vec4 root;  // and its luck
varying vec3 vBlade;

// As the ground has it there.
vec4 noiseAtRoot(vec2 scale) {
  mat2 turn = mat2(cos(scale.y), sin(scale.y), -sin(scale.y), cos(scale.y));
  return 2.0 * textureLod(mottleMap, turn * root.xy / scale.x, 0.0) - 1.0;
}

vec3 growBlade(out vec3 facing) {
  vec4 luck = fract(vec4(131.7, 57.3, 91.1, 17.9) * (root.w + 0.137 * position.x + 0.011 * position.x * position.x));
  vec4 field = noiseAtRoot(fieldScale), clump = noiseAtRoot(clumpScale);
  vec4 paint = paintAt(root.xy, vec2(0.0), vec2(0.0));
  float away = distance(root.xyz, cameraPosition);
  float size = 1.0 - smoothstep(REACH * (0.25 + 0.5 * root.w), REACH, away);
  size *= step(max(paint.r + 0.8, max(paint.g, paint.b) + 0.1), 0.0) * step(underLake(root.xyz), 0.0);

  float tip = position.z;
  float height = size * (0.05 + 0.09 * luck.x) * (1.0 + 1.1 * smoothstep(0.1, 0.7, field.w + 0.6 * clump.w));
  vec2 outwards = vec2(cos(PI2 * luck.y), sin(PI2 * luck.y));
  vec2 wind = vec2(0.14, 0.06) * sin(1.7 * clock + dot(root.xy, vec2(0.9, 0.5)));
  // A blade widens with distance, so that it stays near a pixel wide.
  vec2 off = outwards * 0.09 * luck.z + vec2(cos(9.0 * luck.w), sin(9.0 * luck.w)) * position.y * size * (0.004 + 0.0007 * away);
  off += tip * height * (outwards * 0.8 * luck.w + wind);

  vBlade = meadow(noiseAtRoot(landScale), field, clump);
  vBlade = mix(vBlade, vBlade.g * vec3(1.15, 0.95, 0.5), withered);
  vBlade = mix(vBlade, vec3(0.3, 0.27, 0.12), 0.6 * step(0.93, luck.z)) * mix(0.75, 1.15 + 0.5 * luck.x, tip);
  vBlade = mix(vBlade * (1.0 - 0.4 * wetness), vec3(0.42, 0.46, 0.5), rime * (0.3 + 0.4 * tip));
  facing = normalize(vec3(0.25 * outwards, 1.0));
  return root.xyz + vec3(off, tip * height - 0.01);
}
`;
