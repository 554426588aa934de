// The weather and the time of day as the controls have them.

import type { Weather } from "../environment-messages";

const day = 86_400; // s
const forms = { cumulus: 0, stratocumulus: 1, stratus: 2, nimbostratus: 3 };

const clear = {
  temperature: 15,
  humidity: 45,
  meteorological_range: 60_000,
  rain: 0,
  snowfall: 0,
  fog_height: 0,
  low_cover: 0,
  middle_cover: 0,
  high_cover: 0,
  low_base: 1200,
  low_form: forms.cumulus,
};
const overcast = { ...clear, temperature: 12, humidity: 75, meteorological_range: 20_000, low_cover: 1, low_base: 700 };
const rain = { ...overcast, humidity: 95, rain: 6, middle_cover: 1, low_base: 500, low_form: forms.nimbostratus };

/** Each leaves the wind as it is. The server starts with the fair one. */
export const presets: Readonly<Record<string, Partial<Weather>>> = {
  clear,
  fair: { ...clear, low_cover: 0.2, high_cover: 0.1 },
  overcast: { ...overcast, low_form: forms.stratocumulus },
  rain,
  downpour: { ...rain, rain: 25 },
  fog: { ...clear, temperature: 6, humidity: 100, meteorological_range: 10_000, fog_height: 40, fog_range: 250 },
  snow: { ...rain, temperature: -4, rain: 0, snowfall: 2, middle_cover: 0 },
  frost: { ...clear, temperature: -12, humidity: 70 },
};

/** Undefined if it is none of them. The server rounds what it sends. */
export function presetOf(weather: Weather): string | undefined {
  const agrees = ([name, value]: [string, number]): boolean =>
    Math.abs(weather[name as keyof Weather] - value) <= 1e-3 * Math.abs(value);
  return Object.entries(presets).find(([, preset]) => Object.entries(preset).every(agrees))?.[0];
}

/** `from` is in degrees clockwise from north. */
export function windOf(speed: number, from: number): Pick<Weather, "wind_east" | "wind_north"> {
  const angle = (from * Math.PI) / 180;
  return { wind_east: -speed * Math.sin(angle), wind_north: -speed * Math.cos(angle) };
}

/** Undefined in a calm. */
export function windFrom({ wind_east, wind_north }: Pick<Weather, "wind_east" | "wind_north">): number | undefined {
  if (wind_east === 0 && wind_north === 0) return undefined;
  return Math.round((Math.atan2(wind_east, wind_north) * 180) / Math.PI + 180) % 360;
}

/** Local mean time, in which the sun is highest at about noon. */
export interface LocalTime {
  /** Such as "2000-09-17". */
  readonly date: string;
  /** Since midnight. */
  readonly minutes: number;
}

/** s by which local mean time is ahead of UTC. */
const lead = (longitude: number): number => Math.round((longitude * day) / 360);

export function localTime(utc: number, longitude: number): LocalTime {
  const local = new Date(1000 * (utc + lead(longitude)));
  return { date: local.toISOString().slice(0, 10), minutes: 60 * local.getUTCHours() + local.getUTCMinutes() };
}

/** NaN if the date is none. */
export function utcOf({ date, minutes }: LocalTime, longitude: number): number {
  return Date.parse(`${date}T00:00Z`) / 1000 + 60 * minutes - lead(longitude);
}
