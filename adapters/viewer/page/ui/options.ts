import type { Vec3 } from "../messages";
import type { Quality } from "../scene/layer";

export interface Viewpoint {
  readonly eye: Vec3;
  readonly look: Vec3;
  /** Each z is a height above the ground. */
  readonly above?: boolean;
}

/** What the page's address asks for. */
export interface Options {
  readonly quality?: Quality;
  readonly viewpoint?: Viewpoint;
  readonly hud: boolean;
  /** The most frames in a second. */
  readonly fps: number;
  /** One for each parameter that made no sense, and was left out. */
  readonly complaints: readonly string[];
}

/** m from the origin, as far as the server lets an eye go. */
const farthest = 1e6;

export function readOptions(search: string): Options {
  const parameters = new URLSearchParams(search);
  const complaints: string[] = [];
  const read = <T>(name: string, expected: string, parse: (text: string) => T | undefined): T | undefined => {
    const text = parameters.get(name);
    const value = text === null ? undefined : parse(text);
    if (text !== null && value === undefined) complaints.push(`In the address, ${name} must be ${expected}.`);
    return value;
  };
  const point = (text: string): Vec3 | undefined => {
    const [x = NaN, y = NaN, z = NaN, more] = text.split(",").map((part) => (part.trim() ? Number(part) : NaN));
    return more === undefined && Math.hypot(x, y, z) < farthest ? [x, y, z] : undefined;
  };
  const eye = read("eye", "x,y,z", point);
  const look = read("look", "x,y,z", point);
  const above = parameters.has("above");
  return {
    quality: read("quality", "low or high", (text) => (text === "low" || text === "high" ? text : undefined)),
    viewpoint: eye && { eye, look: look ?? [eye[0], eye[1] + 30, eye[2] - 10], above },
    hud: read("hud", "0 or 1", (text) => (text === "0" || text === "1" ? text : undefined)) !== "0",
    fps: read("fps", "1 or more", (text) => (Number(text) >= 1 ? Number(text) : undefined)) ?? Infinity,
    complaints,
  };
}
