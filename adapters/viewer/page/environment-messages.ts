// The messages about weather, light, smoke and flares. They are part of those in messages.ts, in its units and axes.

import type { Vec2, Vec3 } from "./messages";

/** Red, green and blue, linear. */
export type Light = readonly [number, number, number];

/** The members of `dtc::Weather`, with their names and units. An enumeration is its number. */
export interface Weather {
  readonly temperature: number;
  readonly humidity: number;
  readonly pressure: number;
  readonly wind_east: number;
  readonly wind_north: number;
  readonly meteorological_range: number;
  readonly aerosol: number;
  readonly rain: number;
  readonly snowfall: number;
  readonly fog_height: number;
  readonly fog_range: number;
  readonly low_cover: number;
  readonly middle_cover: number;
  readonly high_cover: number;
  readonly low_base: number;
  readonly middle_base: number;
  readonly high_base: number;
  readonly low_form: number;
  readonly stability: number;
}

export interface Luminary {
  readonly direction: Vec3;
  /** lux on a surface that faces it. */
  readonly illuminance: number;
  readonly colour: Light;
}

/** `dtc::HazeLook` */
export interface Haze {
  /** Per m, at the z of `level`. It falls to 1/e over `scaleHeight`. */
  readonly extinction: number;
  readonly level: number;
  readonly scaleHeight: number;
  /** Per m, more, below the z of `fogTop`. */
  readonly fogExtinction: number;
  readonly fogTop: number;
  /** cd/m2 */
  readonly colour: Light;
}

/** Comes after the first `Eye`, and then when any of it has changed, up to ten times a second. */
export interface Sky {
  readonly type: "sky";
  /** UTC, in whole seconds from 1970; and how many of them pass in one of the simulation's. */
  readonly time: number;
  readonly rate: number;
  readonly sun: Luminary;
  readonly moon: Luminary;
  /** lux on level ground, other than straight from the sun or the moon. */
  readonly diffuse: number;
  /** In cd/m2. The glow is what the horizon has more at the sun's azimuth. */
  readonly zenith: Light;
  readonly horizon: Light;
  readonly glow: Light;
  readonly haze: Haze;
  /** At the eye. */
  readonly weather: Weather;
  /** Of the ground below the eye: from 0 to 1, and m. */
  readonly wetness: number;
  readonly frostDepth: number;
}

/** `dtc::SpriteTexture` */
export const textures = { billow: 0, cloud: 1, flare: 2, flash: 3, flame: 4 } as const;

/** An ellipsoid. Its sizes are halves, and it keeps its seed for life. Its own luminance is in cd/m2. */
export type Sprite = readonly [
  ...centre: [x: number, y: number, z: number],
  ...size: [length: number, width: number, height: number],
  heading: number,
  opacity: number,
  ...colour: [red: number, green: number, blue: number],
  luminance: number,
  texture: number,
  seed: number,
];

export interface Visual {
  readonly id: string;
  readonly kind: "smoke" | "dust" | "cloud" | "flare" | "flash";
  readonly sprites: readonly Sprite[];
}

export interface Lamp {
  readonly id: string;
  readonly at: Vec3;
  /** cd */
  readonly intensity: number;
  readonly colour: Light;
  /** The cosine of the angle from straight down within which it shines. */
  readonly cone: number;
}

/** What has changed among the plumes, clouds and flares all round the eye, up to ten times a second. */
export interface Visuals {
  readonly type: "visuals";
  /** Each is new, or replaces the one of its id. */
  readonly set: readonly Visual[];
  /** These are as they were last set, but so far from there. */
  readonly moved: readonly { readonly id: string; readonly by: Vec3 }[];
  readonly gone: readonly string[];
  /** All that are lit, up to four. */
  readonly lamps: readonly Lamp[];
}

/** As in `Sky`, with a rate of up to 3,600. What is left out stays as it is. */
export interface SetTime {
  readonly type: "time";
  readonly time?: number;
  readonly rate?: number;
}

/** Sets these data everywhere, or none if one is out of range. */
export interface SetWeather {
  readonly type: "weather";
  readonly data: Partial<Weather>;
}

/** Up to a week, in which the present weather acts on the ground. */
export interface Skip {
  readonly type: "skip";
  readonly seconds: number;
}

/** One of `Hello.smokes` on the ground, or one of `Hello.flares` at its usual height. */
export interface Release {
  readonly type: "smoke" | "flare";
  readonly name: string;
  readonly at: Vec2;
}

/** All smoke and flares. What they have let out drifts on. */
export interface PutOut {
  readonly type: "putOut";
}

export type EnvironmentRequest = SetTime | SetWeather | Skip | Release | PutOut;
