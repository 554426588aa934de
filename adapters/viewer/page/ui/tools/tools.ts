import type { Vector3 } from "three";

import type { PageMessage, Vec2 } from "../../messages";
import { find } from "../dom";
import type { Garage } from "../garage";
import { fixed, length } from "../units";

/** A request to the server, if it makes sense, and what to tell the user meanwhile. */
export interface Order {
  readonly message?: PageMessage;
  readonly words: string;
}

/** index.html has its button, `#NAME-tool`, and may have its settings, `#NAME-settings`. */
export interface Tool {
  /** One for each click that it takes. */
  readonly prompts: readonly [string] | readonly [string, string];
  /** m between two clicks. */
  readonly longest?: number;
  /** With one click, the two places are the same. */
  order(from: Vector3, to: Vector3): Order;
}

const plan = ({ x, y }: Vector3): Vec2 => [x, y];
const setting = (id: string): number => find(id, HTMLInputElement).valueAsNumber;
const where = ({ x, y }: Vector3): string => `${fixed(x)} m east, ${fixed(y)} m north`;

export function span(from: Vector3, to: Vector3): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

function releasing(type: "smoke" | "flare", list: string, prompt: string): Tool {
  return {
    prompts: [prompt],
    order(at) {
      const name = find(list, HTMLSelectElement).value;
      return { message: { type, name, at: plan(at) }, words: `Lit ${name} at ${where(at)}.` };
    },
  };
}

export function makeTools(garage: Garage): Readonly<Record<string, Tool>> {
  return {
    blast: {
      prompts: ["Click where the charge goes."],
      order: (at) => ({
        message: { type: "blast", at: plan(at), tnt: setting("charge") },
        words: `Fired ${setting("charge")} kg of TNT at ${where(at)}.`,
      }),
    },
    trench: {
      prompts: ["Click where the trench starts.", "Click where it ends."],
      longest: 200,
      order(from, to) {
        const [width, depth] = [setting("trench-width"), setting("trench-depth")];
        return {
          message: { type: "trench", from: plan(from), to: plan(to), width, depth },
          words: `Ordered a trench ${length(span(from, to))} long, ${width} m wide and ${depth} m deep.`,
        };
      },
    },
    route: {
      prompts: ["Click where the route starts.", "Click its goal."],
      longest: 10_000,
      order: (from, to) => ({
        message: { type: "route", from: plan(from), to: plan(to), mover: find("route-mover", HTMLSelectElement).value },
        words: "Planning…",
      }),
    },
    sight: {
      prompts: ["Click where the observer stands.", "Click the target."],
      longest: 20_000,
      order: (from, to) => ({
        message: {
          type: "sight",
          from: [from.x, from.y, setting("eye-height")],
          to: [to.x, to.y, setting("target-height")],
        },
        words: "Looking…",
      }),
    },
    smoke: releasing("smoke", "smoke-source", "Click where the smoke starts."),
    flare: releasing("flare", "flare-round", "Click the place that the flare is lit over."),
    place: {
      prompts: ["Click where the vehicle goes."],
      order(at) {
        const vehicle = garage.driven;
        if (!vehicle) return { words: "Choose a vehicle to drive first." };
        return {
          message: { type: "recover", vehicle: vehicle.id, at: plan(at) },
          words: `Put the ${vehicle.name} at ${where(at)}.`,
        };
      },
    },
  };
}
