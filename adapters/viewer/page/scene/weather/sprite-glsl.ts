// A sprite is an ellipsoid, drawn as the ellipse that the eye sees of it.

import { textures } from "../../environment-messages";
import { outdoorsGlsl } from "../sky/outdoors";

const shared = /* glsl */ `
${outdoorsGlsl}
varying vec4 vAt;            // in the unit disc, and in the texture
varying vec3 vGround;        // m above the ground, m more at the ellipsoid's front, and m over which it fades in
flat varying vec4 vAmbient;  // and the optical depth at its middle
flat varying vec4 vDirect;   // and the share that the haze leaves
flat varying vec3 vToLight;  // in the disc's axes
flat varying vec3 vUpward;   // likewise
flat varying vec3 vHaze;
flat varying vec4 vShape;    // the cosine and sine of its turn, its texture, and how much of it shows
`;

export const vertexShader = /* glsl */ `
#include <common>
${shared}
uniform vec3 sunDirection;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 zenith;
uniform vec3 horizon;
uniform float gain;
uniform float clock;
attribute vec4 centre;  // and the ground's z
attribute vec4 size;    // and the heading
attribute vec4 colour;  // and the opacity
attribute vec3 look;    // luminance, texture and luck

// The symmetric root of the outline's covariance, which takes the unit disc to that outline.
mat2 outline(vec3 right, vec3 up) {
  float c = cos(size.w), s = sin(size.w);
  mat3 axes = mat3(c * size.x, s * size.x, 0.0, -s * size.y, c * size.y, 0.0, 0.0, 0.0, size.z);
  vec3 a = right * axes, b = up * axes;
  float root = length(cross(a, b));
  return mat2(dot(a, a) + root, dot(a, b), dot(a, b), dot(b, b) + root) / sqrt(dot(a, a) + dot(b, b) + 2.0 * root + 1e-9);
}

void light(mat3 disc) {
  bool isCloud = look.y == ${textures.cloud}.0;
  vec3 direct = sunlight, towards = sunDirection * (length(sunlight) + 1e-6);
  for (int lamp = 0; lamp < lampCount; ++lamp) {
    vec3 way, more = lampLight(lamp, centre.xyz, way);
    direct += 0.5 * more;
    towards += way * length(more);
  }
  vToLight = normalize(towards) * disc;
  vUpward = vec3(0.0, 0.0, 1.0) * disc;
  vec3 tint = colour.rgb * RECIPROCAL_PI;
  vDirect.rgb = tint * direct;
  vAmbient.rgb = tint * (skylight + 0.12 * direct);
  if (!isCloud) return;
  // A cloud goes by the sky's exposure and not the ground's. It is above the haze that dims a low sun.
  vDirect.rgb *= (1.0 - 0.85 * nightSight) * mix(2.2, 1.3, smoothstep(0.0, 0.3, sunDirection.z));
  vAmbient.rgb = colour.rgb * (0.5 * horizon + 0.4 * zenith + 0.15 * glowTowards(-disc[2])) + 0.07 * vDirect.rgb;
}

void main() {
  vec3 ray = centre.xyz - cameraPosition;
  float away = length(ray), luck = look.z;
  vec3 back = -ray / away, right = normalize(cross(vec3(0.0, 1e-3, 1.0), back)), up = cross(back, right);
  mat2 shape = outline(right, up);
  float depth = size.x * size.y * size.z / max(determinant(shape), 1e-9);
  float turn = PI2 * luck + 0.08 * clock * (fract(7.0 * luck) - 0.5) * float(look.y != ${textures.cloud}.0);
  vShape = vec4(cos(turn), sin(turn), look.y, smoothstep(0.1, 0.8, away / max(depth, 0.7 * max(shape[0].x, shape[1].y))));
  vAmbient.a = -log(1.0 - min(colour.a, look.y == ${textures.cloud}.0 ? 0.95 : 0.999));
  vDirect.a = clearness(ray);
  vHaze = hazeTowards(-back);
  if (look.x > 0.0) {
    // What shines has a glare, which is wider the more light it sends the eye.
    float lux = gain * look.x * colour.a * PI * determinant(shape) / (away * away) * sqrt(vDirect.a);
    float glare = away * clamp(0.075 * pow(lux, 0.25), 0.012, 0.14);
    shape = look.y == ${textures.flame}.0 ? 1.4 * shape : mat2(max(glare, 2.5 * shape[1].y));
    vAmbient.rgb = colour.rgb * min(gain * look.x * colour.a * vDirect.a, 6.0);
    vShape.w = 1.0;
  } else {
    shape *= 1.2;
    light(mat3(right, up, back));
  }

  vec2 corner = shape * position.xy;
  vec3 off = right * corner.x + up * corner.y;
  vec2 turned = mat2(vShape.x, vShape.y, -vShape.y, vShape.x) * position.xy;
  vAt = vec4(position.xy, 0.25 * turned + 0.25 + 0.5 * floor(2.0 * fract(luck * vec2(13.0, 29.0))));
  vGround = vec3(centre.z + off.z - centre.w, depth * max(back.z, 0.0), 0.3 * size.z);
  // Drawn nearer than it is, but no larger, so that it wraps what stands in it.
  float nearer = min(0.7 * depth / away, 0.6);
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * (ray + off) * (1.0 - nearer), 1.0);
  // A cloud may lie beyond the far plane.
  if (gl_Position.w > 0.0) gl_Position.z = min(gl_Position.z, 0.999999 * gl_Position.w);
}
`;

export const fragmentShader = /* glsl */ `
${shared}
uniform sampler2D billows;

void main() {
  float out2 = dot(vAt.xy, vAt.xy);
  vec4 billow = texture(billows, vAt.zw);
  if (out2 > 1.0) discard;
  float bulge = sqrt(1.0 - out2), cover;
  bool shines = vShape.z >= ${textures.flare}.0;
  if (shines) {
    float glare = (1.0 - out2) * (1.0 - out2) / pow(1.0 + 150.0 * out2, 1.3);
    gl_FragColor.rgb = vAmbient.rgb * (vShape.z == ${textures.flame}.0 ? billow.a * billow.a : glare);
    cover = 1.0;
  } else {
    // A cloud is many tall sprites, whose stretched billows would show as streaks.
    float relief = vShape.z == ${textures.cloud}.0 ? 0.3 : 1.0;
    vec2 slope = (2.0 * billow.xy - 1.0) * mat2(vShape.x, vShape.y, -vShape.y, vShape.x);
    vec3 normal = normalize(vec3(0.9 * vAt.xy + 0.55 * relief * slope, bulge + 0.1));
    // A thin one is lit right through, and most of all from behind. A thick one has a shaded side.
    float thick = 1.0 - exp(-0.3 - vAmbient.a * billow.a);
    float lit = mix(0.6 + 0.7 * pow(max(-vToLight.z, 0.0), 3.0), 0.1 + 0.8 * smoothstep(-0.7, 1.0, dot(normal, vToLight)), thick);
    float high = dot(normal, vUpward);
    if (vShape.z == ${textures.cloud}.0) lit *= mix(1.0, smoothstep(-0.8, 0.5, high), thick * smoothstep(0.0, 0.3, dot(vToLight, vUpward)));
    vec3 light = (vDirect.rgb * lit + vAmbient.rgb * (0.95 + 0.25 * high)) * (1.0 + 0.4 * relief * (billow.b - 0.5));
    gl_FragColor.rgb = asSeen(mix(vHaze, light, vDirect.a));
    cover = (1.0 - exp(-vAmbient.a * billow.a)) * smoothstep(0.0, 0.25, billow.a);
    cover *= vShape.w * smoothstep(0.0, vGround.z, vGround.x + vGround.y * bulge);
  }
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  // Premultiplied, so that what shines adds to the picture and hides nothing.
  gl_FragColor = vec4(gl_FragColor.rgb * cover, shines ? 0.0 : cover);
}
`;
