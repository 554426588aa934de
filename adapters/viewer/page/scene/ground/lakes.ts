import { Mesh, PlaneGeometry, ShaderMaterial, UniformsLib, UniformsUtils } from "three";

import type { Hello } from "../../messages";
import { type Air, skyGlsl } from "../sky/air";
import { outdoorUniforms } from "../sky/outdoors";
import { waterGlsl } from "./glsl/water";

const vertexShader = /* glsl */ `
#include <fog_pars_vertex>
varying vec3 vPlace;

void main() {
  vPlace = position;
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
}
`;

const fragmentShader = /* glsl */ `
#include <common>
#include <fog_pars_fragment>
${skyGlsl}
${waterGlsl}
varying vec3 vPlace;

void main() {
  vec4 mirror = mirrored(vPlace, dFdx(vPlace.xy), dFdy(vPlace.xy), 1.0);
  // Some murk of its own, for what stands in it.
  float share = mix(mirror.a, 1.0, 0.4);
  gl_FragColor = vec4((mirror.rgb + deepWater * 0.3 * (skylight + 0.5 * sunlight) * (share - mirror.a)) / share, share);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
`;

/** Their level surfaces. The ground's shader darkens the bed with its depth. */
export function lakeSurfaces(lakes: Hello["lakes"], air: Air, defines: object): Mesh[] {
  const uniforms = { ...UniformsUtils.clone(UniformsLib.fog), ...air.uniforms, ...outdoorUniforms };
  const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, fog: true, transparent: true });
  material.defines = { ...defines };
  material.depthWrite = false;
  return lakes.map(({ area: { min, max }, level }) => {
    const plane = new PlaneGeometry(max[0] - min[0], max[1] - min[1]);
    const surface = new Mesh(plane.translate((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, level), material);
    // Before smoke and marks, which are above it.
    surface.renderOrder = -1;
    return surface;
  });
}
