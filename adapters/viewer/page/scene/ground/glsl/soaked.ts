/** What rain and frost make of the ground. Both go by the ground's condition below the eye. */
export const soakedGlsl = /* glsl */ `
uniform float wetness;
uniform float rime;

// So many m below its undisturbed surface. Water stands first in ruts, and then in the hollows of level ground.
Look soaked(Spot s, Look look, float sunk) {
  float hollow = 0.8 * s.field.x + 0.2 * s.clump.x + 0.5 * smoothstep(0.01, 0.06, sunk) + 0.75 * wetness - 0.98;
  float level = smoothstep(0.993, 0.999, s.upright) * smoothstep(0.4, 0.6, wetness) * fade(1.0, 4.0, s.pixel);
  float puddle = smoothstep(0.0, 0.05 + 0.1 * s.pixel, hollow) * level;
  look.colour *= 1.0 - 0.45 * smoothstep(0.0, 0.8, wetness);
  look = blend(look, Look(vec3(0.05, 0.04, 0.025), vec2(0.0), 0.85, 1.0, 1.0), puddle);
  look.water = max(look.water, 0.05 * wetness);
  float white = rime * (1.0 - look.water) * clamp(0.4 + 0.5 * s.clump.w + 0.4 * s.crumb.x + 0.3 * s.field.w, 0.0, 1.0);
  look.colour = mix(look.colour, vec3(0.42, 0.46, 0.5), white);
  return look;
}
`;
