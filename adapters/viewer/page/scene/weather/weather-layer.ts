import { Group } from "three";

import type { Sprite, Visual } from "../../environment-messages";
import type { ServerMessage } from "../../messages";
import type { Layer, Surroundings } from "../layer";
import { Precipitation } from "./precipitation";
import { Sprites } from "./sprites";
import { Tracker } from "./tracker";

const now = (): number => performance.now() / 1000;

/** All that the environment's agent gives to draw. It keeps the air current, so it comes before the other layers. */
export class WeatherLayer implements Layer {
  readonly object = new Group();
  readonly rain: Precipitation;
  readonly flakes: Precipitation;
  private readonly sprites: Sprites;
  private readonly tracker = new Tracker();

  constructor(private readonly surroundings: Surroundings) {
    const { quality, air } = surroundings;
    this.rain = new Precipitation("rain", quality, air);
    this.flakes = new Precipitation("snowfall", quality, air);
    this.sprites = new Sprites(surroundings);
    this.object.add(this.sprites.object, this.rain.object, this.flakes.object);
  }

  get busy(): boolean {
    return !this.surroundings.air.sky;
  }

  spritesOf(kind: Visual["kind"]): Sprite[] {
    return this.tracker.spritesAt(now(), kind);
  }

  hear(message: ServerMessage): void {
    if (message.type === "sky") this.surroundings.air.sky = message;
    if (message.type === "visuals") this.tracker.hear(message, now());
  }

  advance(seconds: number): void {
    const { air, camera, ground } = this.surroundings;
    const { x, y, z } = camera.position;
    air.advance(seconds, this.tracker.lampsAt(now()), camera.position.clone().setZ(ground.heightAt(x, y) ?? z));
    if (!air.sky) return;
    this.sprites.show(this.tracker.spritesAt(now()));
    for (const falling of [this.rain, this.flakes]) falling.advance(seconds, air.sky.weather);
  }
}
