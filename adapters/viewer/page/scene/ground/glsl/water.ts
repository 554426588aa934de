/** Water's surface, for painted rivers and for lakes. It needs `skyGlsl`. */
export const waterGlsl = /* glsl */ `
const vec3 deepWater = vec3(0.02, 0.045, 0.04);

// The light that the surface sends to the eye, and the share that it hides of what is below.
vec4 mirrored(vec3 place, vec2 east, vec2 north, float sun) {
  vec2 slope = vec2(0.0);
#ifdef FINE
  for (int i = 0; i < 2; ++i) {
    vec2 scale = i == 0 ? vec2(0.011, 0.023) : vec2(0.083, 0.127);
    vec2 drift = clock * (i == 0 ? vec2(0.002, 0.003) : vec2(-0.009, 0.012));
    slope += 2.0 * textureGrad(mottleMap, place.xy * scale + drift, east * scale, north * scale).gb - 1.0;
  }
#endif
  vec3 normal = normalize(vec3(-0.075 * slope, 1.0));
  vec3 view = normalize(place - cameraPosition);
  vec3 ray = reflect(view, normal);
  ray.z = abs(ray.z);
  // Schlick's form, with more at steep angles than water has, so that a river reads as one from above.
  float share = 0.07 + 0.8 * pow4(1.0 - abs(dot(view, normal)));
#ifdef FINE
  vec3 sky = cloudySky(ray), glint = sunlight * sun * pow(max(dot(ray, sunDirection), 0.0), 500.0);
#else
  vec3 sky = mix(zenith, horizon, 0.6), glint = vec3(0.0);
#endif
  // The lowest rays would meet the far bank.
  vec3 light = mix(vec3(0.08, 0.125, 0.08) * horizon, mix(sky, vec3(sky.g), 0.3) * 0.7, 0.18 + 0.82 * smoothstep(0.04, 0.15, ray.z));
  return vec4(light * share + glint, share);
}
`;
