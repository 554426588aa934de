import { Group, MathUtils } from "three";

import type { ServerMessage } from "../../messages";
import type { Layer, Surroundings } from "../layer";
import { Plumes } from "./plumes";

/** s. A state that is later than this after the last does not make up for all that it missed. */
const longestThrow = 0.2;

/** The season, and spray. The ground and the scenery draw the snow that lies on them. */
export class WinterLayer implements Layer {
  readonly object = new Group();
  readonly plumes: Plumes;
  private lastTime = Infinity;

  constructor(private readonly surroundings: Surroundings) {
    this.plumes = new Plumes(surroundings);
    this.object.add(this.plumes.object);
  }

  hear(message: ServerMessage): void {
    if (message.type === "winter") this.surroundings.season.set(message);
    if (message.type !== "state") return;
    const seconds = MathUtils.clamp(message.time - this.lastTime, 0, longestThrow);
    this.lastTime = message.time;
    for (const plume of message.plumes) this.plumes.add(plume, seconds);
  }

  advance(): void {
    this.plumes.advance();
  }
}
