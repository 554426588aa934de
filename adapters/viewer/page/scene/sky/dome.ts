import { BackSide, Mesh, ShaderMaterial, SphereGeometry } from "three";

import { type Air, skyGlsl } from "./air";
import { outdoorsGlsl, outdoorUniforms } from "./outdoors";

const vertexShader = /* glsl */ `
varying vec3 vDirection;

void main() {
  vDirection = position;
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}
`;

const fragmentShader = /* glsl */ `
#include <common>
#include <dithering_pars_fragment>
${outdoorsGlsl}
${skyGlsl}
uniform vec3 sun;
uniform vec3 moon;
uniform vec3 sunDisc;
uniform vec2 nightLights;
uniform mat3 toStars;
varying vec3 vDirection;

// Radians. The sun and the moon are drawn three times their size, so that a phase shows on a small screen.
const float discRadius = 0.014;

// They are made up, but turn about the pole.
float stars(vec3 direction, float pixel) {
  vec3 at = 48.0 * (toStars * direction), luck = fract(floor(at) * vec3(0.1031, 0.103, 0.0973));
  luck += dot(luck, luck.yxz + 33.33);
  luck = fract((luck.xxy + luck.yxx) * luck.zyx);
  float off = length(fract(at) - 0.25 - 0.5 * luck) / min(48.0 * pixel, 0.25);
  return (0.02 + 0.5 * pow(fract(91.0 * luck.x), 14.0)) * max(1.0 - off, 0.0);
}

// The sun lights a ball, which gives the phase and its tilt. The last part is how much of the pixel it covers.
vec4 moonFace(vec3 direction, float pixel) {
  vec3 off = (direction - moon) / discRadius;
  float cover = 1.0 - smoothstep(1.0 - pixel / discRadius, 1.0, length(off));
  vec3 normal = off - moon * sqrt(max(1.0 - dot(off, off), 0.0));
  float seas = smoothstep(0.4, 0.6, textureLod(mottleMap, 0.05 * (off.xy + off.zz) + 0.4, 1.0).r);
  return cover * vec4(vec3(1.0, 0.96, 0.88) * (0.45 + 0.55 * seas) * smoothstep(-0.03, 0.2, dot(normal, sun)), 1.0);
}

void main() {
  vec3 direction = normalize(vDirection), light = clearSky(direction);
  float up = max(direction.z, 0.0);
#ifndef AS_LIGHT
  float pixel = length(fwidth(direction)) * 0.7;
  vec4 face = moonFace(direction, pixel);
  light += nightLights.x * face.rgb + nightLights.y * stars(direction, pixel) * (1.0 - face.a);
  light += 12.0 * sunDisc * (1.0 - smoothstep(0.7 * discRadius, discRadius + pixel, distance(direction, sun)));
#endif
  vec4 cloud = cloudSheet(direction);
  light = mix(light, cloud.rgb, cloud.a);
  // The sky's colours have the haze of a clear day in them already. At the horizon it meets what far ground fades to.
  vec2 depths = hazeDepths(vec3(direction.xy, up) * min(1500.0 / (up + 0.001), 1e5));
  float seen = exp(-depths.x * max(1.0 - 2e-4 / (airData[0].x + 1e-9), 0.0) - depths.y) * (1.0 - exp(-25.0 * up));
  light = mix(hazeTowards(direction), light, seen);
#ifdef AS_LIGHT
  gl_FragColor = vec4(light * mix(vec3(0.2, 0.2, 0.1), vec3(1.0), smoothstep(-0.05, 0.05, direction.z)), 1.0);
#else
  gl_FragColor = vec4(asSeen(light), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #include <dithering_fragment>
#endif
}
`;

/** The sky, with the sun, the moon and the stars; or, `asLight`, only what things mirror of it. */
export function dome(air: Air, asLight: boolean): Mesh {
  const uniforms = { ...air.uniforms, ...air.heavens, ...outdoorUniforms };
  const defines = { AS_LIGHT: asLight };
  const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, defines, side: BackSide });
  material.depthWrite = false;
  material.dithering = true;
  const mesh = new Mesh(new SphereGeometry(1, 16, 8), material);
  mesh.frustumCulled = false;
  // Last of all that is opaque, so that only the pixels left over are shaded.
  mesh.renderOrder = 1;
  return mesh;
}
