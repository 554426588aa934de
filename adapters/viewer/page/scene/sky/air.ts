import { Color, MathUtils, Matrix3, Matrix4, Uniform, Vector2, Vector3 } from "three";

import type { Lamp, Light, Sky } from "../../environment-messages";
import type { Quality } from "../layer";
import { exposureFor, horizonFor, lampLux, skyLux } from "./exposure";
import { mottleTexture } from "./noise";
import { setHaze, setLamps } from "./outdoors";

/** s in which the eye gets used to a flare. */
const adaptation = 0.6;
const siderealDay = 86_164.09; // s

function luminanceOf({ r, g, b }: Color): number {
  return Math.max(0.2126 * r + 0.7152 * g + 0.0722 * b, 1e-12);
}

/** The environment's light as the picture needs it: all is in the picture's units, after exposure. */
export class Air {
  /** The server's last word. */
  sky?: Sky;
  /** The picture's units for each lux. */
  gain = 0;
  /** A unit vector towards the sun, or the moon if that gives more light. */
  readonly sunDirection = new Vector3(0, 0, 1);
  /** Its colour times its strength. */
  readonly sunlight = new Color(0);
  /** What the rest of the sky gives level ground. */
  readonly skylight = new Color(0);
  /** What `skyGlsl` reads. */
  readonly uniforms;
  /** What only the sky itself reads. */
  readonly heavens = {
    sun: new Uniform(new Vector3()),
    moon: new Uniform(new Vector3()),
    sunDisc: new Uniform(new Color(0)),
    /** How bright the moon and the stars are. */
    nightLights: new Uniform(new Vector2()),
    toStars: new Uniform(new Matrix3()),
  };
  /** The lux of lamps that the eye has got used to. */
  private usedTo = 0;

  constructor(
    quality: Quality,
    private readonly latitude: number,
  ) {
    this.uniforms = {
      sunDirection: new Uniform(this.sunDirection),
      sunlight: new Uniform(this.sunlight),
      skylight: new Uniform(this.skylight),
      zenith: new Uniform(new Color(0)),
      horizon: new Uniform(new Color(0)),
      /** Of the low, middle and high clouds, from 0 to 1. */
      cloudCover: new Uniform(new Vector3()),
      /** How far the wind has carried them, in their pattern's widths. */
      cloudDrift: new Uniform(new Vector2()),
      /** Of the ground, from 0 to 1: how wet it is, and how white with frost. */
      wetness: new Uniform(0),
      rime: new Uniform(0),
      /** s since the stage was made. */
      clock: new Uniform(0),
      /** m from the eye at which shadows end. */
      shadowReach: new Uniform(0),
      mottleMap: new Uniform(mottleTexture(quality === "high" ? 8 : 1)),
    };
  }

  /** Comes before each frame. `watched` is the place whose light the eye adapts to. */
  advance(seconds: number, lamps: readonly Lamp[], watched: Vector3): void {
    const { sky, uniforms } = this;
    uniforms.clock.value += seconds;
    if (!sky) return;
    const natural = skyLux(sky);
    const wanted = lampLux(lamps, [watched.x, watched.y, watched.z]);
    // By ratios, since a flare may be a thousand times as bright as the night.
    const share = 1 - Math.exp(-seconds / adaptation);
    this.usedTo = (natural + this.usedTo) ** (1 - share) * (natural + wanted) ** share - natural;
    const adapted = natural + Math.max(this.usedTo, 0);
    const { gain, night } = exposureFor(adapted);
    const { low_cover, middle_cover, fog_height } = sky.weather;
    // Fog or a closed deck of cloud is gloomy, however well the eye adapts.
    const gloom = MathUtils.smoothstep(Math.max(low_cover, middle_cover, fog_height > 0 ? 0.8 : 0), 0.6, 1);
    this.gain = gain * (1 - 0.25 * gloom);
    this.light(sky, night, horizonFor(natural) * (1 - 0.55 * gloom) * (natural / adapted || 1) ** 0.05);
    this.turnHeavens(sky);
    this.weather(sky, seconds);
    setLamps(lamps, this.gain);
  }

  /** `brightness` is that of the horizon. */
  private light(sky: Sky, night: number, brightness: number): void {
    const { gain, uniforms } = this;
    const brightest = sky.sun.illuminance >= sky.moon.illuminance ? sky.sun : sky.moon;
    this.sunDirection.set(...brightest.direction).normalize();
    this.sunlight.setRGB(...brightest.colour).multiplyScalar(gain * brightest.illuminance);
    const hue = new Color(...sky.zenith).add(new Color(...sky.horizon)).add(new Color(...sky.glow).multiplyScalar(0.3));
    this.skylight
      .copy(hue)
      .multiplyScalar(0.7 / luminanceOf(hue))
      .addScalar(0.3)
      .multiplyScalar(gain * sky.diffuse);
    const skyGain = brightness / luminanceOf(new Color(...sky.glow).multiplyScalar(0.4).add(new Color(...sky.horizon)));
    const shown = (light: Light): Color => new Color(...light).multiplyScalar(skyGain);
    uniforms.zenith.value.copy(shown(sky.zenith));
    uniforms.horizon.value.copy(shown(sky.horizon));
    setHaze(sky.haze, shown(sky.haze.colour), shown(sky.glow), sky.sun.direction, night);
  }

  private turnHeavens(sky: Sky): void {
    const { heavens } = this;
    heavens.sun.value.set(...sky.sun.direction).normalize();
    heavens.moon.value.set(...sky.moon.direction).normalize();
    heavens.sunDisc.value.setRGB(...sky.sun.colour).multiplyScalar(this.gain * sky.sun.illuminance);
    const dark = (from: number, to: number): number => 1 - MathUtils.smoothstep(Math.log10(skyLux(sky)), from, to);
    heavens.nightLights.value.set(0.3 + 0.9 * dark(0.5, 4), dark(-2, 1));
    const latitude = MathUtils.degToRad(this.latitude);
    const pole = new Vector3(0, Math.cos(latitude), Math.sin(latitude));
    heavens.toStars.value.setFromMatrix4(new Matrix4().makeRotationAxis(pole, (2 * Math.PI * sky.time) / siderealDay));
  }

  private weather({ weather, wetness, frostDepth }: Sky, seconds: number): void {
    const { uniforms } = this;
    uniforms.cloudCover.value.set(weather.low_cover, weather.middle_cover, weather.high_cover);
    uniforms.cloudDrift.value.addScaledVector(new Vector2(weather.wind_east, weather.wind_north), -3e-5 * seconds);
    uniforms.rime.value = weather.temperature < 0 ? MathUtils.smoothstep(frostDepth, 0, 0.05) : 0;
    // Rain wets the surface long before the soil.
    const film = 0.45 * MathUtils.smoothstep(weather.rain, 0, 2);
    uniforms.wetness.value = Math.max(wetness, film) * (1 - uniforms.rime.value);
  }
}

/** The light that comes from each direction, for the sky itself and for all that mirrors it. After `fog_pars_fragment`. */
export const skyGlsl = /* glsl */ `
uniform vec3 sunDirection;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 cloudCover;
uniform vec2 cloudDrift;
uniform float clock;
uniform float shadowReach;
uniform sampler2D mottleMap;

vec3 clearSky(vec3 direction) {
  float up = max(direction.z, 0.0);
  vec3 colour = mix(zenith, horizon, 0.4 * exp(-3.2 * up) + 0.6 * exp(-11.0 * up)) + glowTowards(direction) * exp(-6.0 * up);
  float near = max(dot(direction, sunDirection), 0.0);
  return colour + sunlight * (1.0 - 0.8 * nightSight) * (0.015 * pow(near, 6.0) + 0.1 * pow(near, 120.0));
}

// The colour of the high clouds and of a closed deck, and the share that they hide. Sprites draw the rest.
vec4 cloudSheet(vec3 direction) {
  float up = max(direction.z, 0.0);
  vec2 at = direction.xy / (up + 0.16) * 0.045 + vec2(0.31, 0.17) + cloudDrift;
  float lumps = textureLod(mottleMap, at * 0.5, 0.5).r, streaks = textureLod(mottleMap, at * vec2(0.25, 1.1), 0.5).a;
  float deck = smoothstep(0.0, 0.3, lumps - 0.95 + 2.2 * (max(cloudCover.x, cloudCover.y) - 0.5));
  float veil = 0.55 * smoothstep(0.0, 0.5, streaks - 0.7 + 0.6 * cloudCover.z) * min(8.0 * cloudCover.z, 1.0);
  float dim = 1.0 - 0.8 * nightSight;
  vec3 bright = horizon + glowTowards(direction) * 0.6 + sunlight * 0.12 * dim;
  vec3 grey = mix(vec3(dot(mix(horizon, zenith, up), vec3(0.33))), horizon, 0.4) * mix(0.85, 1.75 - 2.0 * lumps, smoothstep(0.0, 0.25, up));
  return vec4(mix(bright, grey + sunlight * 0.05 * dim, deck), max(deck, veil));
}

vec3 cloudySky(vec3 direction) {
  vec4 cloud = cloudSheet(direction);
  return mix(clearSky(direction), cloud.rgb, cloud.a);
}
`;
