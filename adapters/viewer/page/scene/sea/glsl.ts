import { skyGlsl } from "../sky/air";

const varyings = /* glsl */ `
varying vec2 vSlope;
varying vec4 vWater;
varying float vIce;
#define vDepth vWater.x
#define vFoam vWater.y
#define vRoughness vWater.z
#define vSpacing vWater.w
`;

export const vertexShader = /* glsl */ `
#include <fog_pars_vertex>
attribute vec2 slope;
attribute vec4 water;
attribute float ice;
${varyings}

void main() {
  vSlope = slope;
  vWater = water;
  vIce = ice;
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  // The horizon lies beyond the far plane.
  if (gl_Position.w > 0.0) gl_Position.z = min(gl_Position.z, 0.999999 * gl_Position.w);
  #include <fog_vertex>
}
`;

/** What the mesh is too coarse for. */
const detailGlsl = /* glsl */ `
uniform vec4 trains[MOST_TRAINS];
uniform int trainCount;
uniform float seaClock;

// The slope of the trains that the mesh has faded out and a pixel can show, and their mean square slope.
vec3 shortTrains(vec2 east, vec2 north) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < trainCount; ++i) {
    vec4 train = trains[i];
    float number = length(train.xy);
    float share = 1.0 - smoothstep(2.0, 4.0, PI2 / (number * vSpacing));
    share *= 1.0 - smoothstep(0.7, 2.2, max(abs(dot(train.xy, east)), abs(dot(train.xy, north))));
    // No wave is higher than the water is deep.
    float amplitude = share * min(train.z, 0.1 * vDepth + 0.01);
    sum += vec3(-train.xy * amplitude * sin(dot(train.xy, vRay.xy) + train.w), 0.5 * pow2(amplitude * number));
  }
  return sum;
}

// A made-up slope of about 1, for what is shorter than any train. The mipmaps fade it.
vec2 ripples(vec2 place) {
  const mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
  vec2 slope = texture(mottleMap, place * vec2(0.021, 0.014) + seaClock * vec2(0.013, 0.004)).gb - 0.5;
  slope += (texture(mottleMap, turn * place * vec2(0.034, 0.05) - seaClock * vec2(0.004, 0.021)).gb - 0.5) * turn;
  return 4.0 * slope;
}

// Breaks a share of white up into lace, until that is too fine to see.
float lace(vec2 place, float share, float pixel) {
  float coarse = texture(mottleMap, place * 0.012 + 0.001 * seaClock).r;
  float fine = texture(mottleMap, place * 0.035 + 0.04 * coarse).a;
  float grain = texture(mottleMap, place.yx * 0.13).r;
  // It lies thickest along veins, and is thin and bubbly between them.
  float pattern = 0.72 + 1.3 * (coarse - 0.5) + 0.9 * (grain - 0.5) - 2.8 * abs(fine - 0.5);
  float near = pow2(smoothstep(-0.35, 0.65, pattern - 0.85 + share)) * smoothstep(0.0, 0.1, share);
  return mix(near, 0.8 * share, smoothstep(0.3, 3.0, pixel));
}
`;

const lightGlsl = /* glsl */ `
const float refractiveIndex = 1.34;

float fresnel(float cosine, float index) {
  float squared = index * index - 1.0 + cosine * cosine;
  if (squared <= 0.0) return 1.0;
  float g = sqrt(squared);
  return 0.5 * pow2((g - cosine) / (g + cosine)) * (1.0 + pow2((cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0)));
}

// The radiance for each unit of a source's light, off facets whose slopes are Gaussian (Cox and Munk).
float glitter(vec3 normal, vec3 view, vec3 towards, float roughness) {
  vec3 facet = normalize(towards - view);
  float squared = pow2(max(dot(facet, normal), 0.05));
  float density = exp((1.0 - 1.0 / squared) / roughness) / (PI * roughness * squared * squared);
  float seen = max(dot(normal, -view), 0.0) + 0.5 * sqrt(roughness);
  return smoothstep(-0.01, 0.02, towards.z) * fresnel(dot(facet, towards), refractiveIndex) * density / (4.0 * seen);
}

// Through Snell's window; outside it, the surface mirrors the deep.
vec3 fromBelow(vec3 normal, vec3 view, float white) {
  float through = 1.0 - fresnel(abs(dot(normal, view)), 1.0 / refractiveIndex);
  vec3 ray = refract(view, -normal, refractiveIndex);
  vec3 deep = hazeTowards(view) * (1.2 + 2.0 * dot(normal, view));
  return mix(mix(deep, clearSky(ray), through), 3.0 * hazeTowards(view) + 0.1 * skylight, 0.7 * white);
}
`;

export const fragmentShader = /* glsl */ `
#include <common>
#include <dithering_pars_fragment>
#include <fog_pars_fragment>
${skyGlsl}
${varyings}
${detailGlsl}
${lightGlsl}
uniform float level;
uniform float waveHeight;
uniform bool isSubmerged;

// The shares of the light that come back up.
const vec3 deepSea = vec3(0.006, 0.036, 0.07);
const vec3 shallowSea = vec3(0.03, 0.2, 0.19);
const float murk = 0.22;  // Per m.

void main() {
  vec3 view = normalize(vRay), place = cameraPosition + vRay;
  vec2 east = dFdx(vRay.xy), north = dFdy(vRay.xy);
  float pixel = sqrt(length(east) * length(north)), open = 1.0 - vIce;

  vec3 detail = open * shortTrains(east, north);
  float roughness = max(vRoughness - detail.z, 0.25 * vRoughness);
  vec2 slope = vSlope + detail.xy + open * sqrt(min(roughness, 0.04)) * ripples(place.xy);
  roughness = 0.001 + roughness * mix(0.15, 1.0, smoothstep(0.02, 1.0, pixel));
  vec3 normal = normalize(vec3(-slope, 1.0));

  // A rough sea shows the eye the facets that lean towards it, so it is darker than the sky at the horizon.
  float lean = sqrt(roughness);
  float mirror = fresnel(min(length(vec2(max(dot(normal, -view), 0.02), 0.9 * lean)), 1.0), refractiveIndex);
  vec3 ray = reflect(view, normal);
  ray = normalize(vec3(ray.xy, abs(ray.z) + lean));
  vec3 light = mirror * cloudySky(ray) + min(sunlight * glitter(normal, view, sunDirection, roughness), 40.0);
  vec3 falling = skylight + sunlight * max(dot(normal, sunDirection), 0.0) * smoothstep(-0.01, 0.05, sunDirection.z);
  for (int lamp = 0; lamp < lampCount; ++lamp) {
    vec3 towards, lit = lampLight(lamp, place, towards);
    light += lit * glitter(normal, view, towards, roughness);
    falling += lit * max(towards.z, 0.0);
  }
  falling *= RECIPROCAL_PI;

  // Light comes through crests, and off the bubbles under foam, as it does off a shallow bed.
  float crest = smoothstep(0.0, 1.0, (place.z - level) / (waveHeight + 0.5));
  vec3 body = mix(deepSea, shallowSea, saturate(exp(-vDepth / 5.0) + 0.3 * crest + 0.6 * vFoam));
  float bed = exp(-murk * vDepth * (1.0 + 1.0 / -refract(view, vec3(0.0, 0.0, 1.0), 1.0 / refractiveIndex).z));
  light += (1.0 - mirror) * (1.0 - bed) * body * falling;
  vec4 water = vec4(light, 1.0 - (1.0 - mirror) * bed * 0.75);

  float white = open * lace(place.xy, saturate(vFoam), pixel);
  water = mix(water, vec4(0.8 * falling, 1.0), white);
  float frost = texture(mottleMap, place.xy * 0.002).r + 0.5 * texture(mottleMap, place.xy * vec2(0.011, 0.03)).a;
  vec3 ice = mix(vec3(0.3, 0.42, 0.5), vec3(0.75, 0.8, 0.85), smoothstep(0.55, 0.9, frost)) * falling;
  water = mix(water, vec4(mix(ice, light, 0.3 * mirror), 1.0), vIce);

  gl_FragColor = isSubmerged ? vec4(fromBelow(normal, view, max(white, vIce)), 1.0) : vec4(water.rgb / water.a, water.a);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #include <dithering_fragment>
}
`;
