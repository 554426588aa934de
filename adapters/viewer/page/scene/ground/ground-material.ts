import { type IUniform, MeshLambertMaterial } from "three";

import { skyGlsl } from "../sky/air";
import { snowGlsl } from "../winter/snow-glsl";
import { lookGlsl } from "./glsl/look";
import { paintedGlsl, paintGlsl } from "./glsl/painted";
import { soakedGlsl } from "./glsl/soaked";
import { meadowGlsl, soilsGlsl } from "./glsl/soils";
import { sharedGlsl, vertexGlsl } from "./glsl/vertex";
import { waterGlsl } from "./glsl/water";
import { wearGlsl } from "./glsl/wear";
import { overlaysGlsl } from "./overlays";
import { splice } from "./splice";

/** Each part takes the look from the one before. */
const surface = /* glsl */ `
Spot spot = spotAt(vPlace.xyz, normalize(vUpright));
#ifdef CHANGED
  float change = vWear.x;
  Look look = worn(spot, painted(spot, undisturbed(spot, vLie.xy)));
#else
  float change = 0.0;
  Look look = painted(spot, undisturbed(spot, vUpright.xy));
#endif
look = flooded(spot, soaked(spot, look, -change));
#ifdef WINTER
  float glitter;
  look = wintered(spot, look, glitter);
  change += vCover.w;
#endif
diffuseColor.rgb = max(look.colour, 0.0);
normal = mat3(viewMatrix) * bumped(spot, look.slope);
`;

const lit = /* glsl */ `
reflectedLight.directDiffuse *= look.sun;
reflectedLight.indirectDiffuse *= look.sky;
#ifdef WINTER
  reflectedLight.directDiffuse *= 1.0 + 6.0 * glitter;
#endif
if (look.water > 0.0) {
  float sun = smoothstep(0.0, 0.2, reflectedLight.directDiffuse.g / max(diffuseColor.g, 1e-4));
  totalEmissiveRadiance += look.water * mirrored(spot.place, spot.east, spot.north, sun).rgb;
}
`;

const overlaid = /* glsl */ `
#ifdef OVERLAID
  gl_FragColor.rgb = overlaid(gl_FragColor.rgb, spot.place.xy, change);
#endif
`;

/** The haze closes before the tiles end, and over the apron beyond the terrain's bounds. */
const faded = /* glsl */ `
float beyond = distance(spot.place.xy, clamp(spot.place.xy, bounds.xy, bounds.zw));
float seen = fade(0.6, 1.0, distance(spot.place.xy, cameraPosition.xy) / viewDistance);
seen *= exp(-beyond / (0.45 * distance(bounds.xy, bounds.zw))) * (1.0 - 0.12 * smoothstep(0.0, 4.0 * spot.pixel, beyond));
#define SEEN seen
`;

const parts = [
  "uniform vec4 bounds;",
  "uniform float viewDistance;",
  ...[sharedGlsl, skyGlsl, meadowGlsl, lookGlsl, soilsGlsl, waterGlsl, paintGlsl, paintedGlsl, wearGlsl, overlaysGlsl],
  soakedGlsl,
  snowGlsl,
];

/** Three's own lighting, shadows and fog, on a surface that the parts in glsl/ work out. */
export function groundMaterial(uniforms: Record<string, IUniform>, defines: object): MeshLambertMaterial {
  const material = new MeshLambertMaterial();
  material.defines = { ...defines };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = splice(shader.vertexShader, {
      common: sharedGlsl + vertexGlsl,
      begin_vertex: "passGround();",
    });
    shader.fragmentShader = splice(shader.fragmentShader, {
      clipping_planes_pars_fragment: parts.join("\n"),
      normal_fragment_maps: surface,
      aomap_fragment: lit,
      opaque_fragment: faded,
      colorspace_fragment: overlaid,
    });
  };
  return material;
}
