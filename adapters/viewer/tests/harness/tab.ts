import assert from "node:assert/strict";

import type { Locator, Page } from "playwright-core";

import type { Colour, State, Vec2, Vehicle } from "../../page/messages";
import { eventually } from "./eventually";

export type Driven = Vehicle & Required<Pick<Vehicle, "figures">>;

/** One page of the viewer. It acts by keys and the mouse, and reads through `window.dtc`. */
export class Tab {
  constructor(readonly page: Page) {}

  button(name: string): Locator {
    return this.page.getByRole("button", { name });
  }

  /** Waits for an element's text to match, and gives the numbers that the pattern captures. */
  says(selector: string, pattern: RegExp): Promise<number[]> {
    return eventually(async () => {
      const text = await this.page.locator(selector).innerText();
      assert.match(text, pattern);
      return (pattern.exec(text) ?? []).slice(1).map((number) => Number(number.replaceAll(",", "")));
    });
  }

  async unfold(panel: string): Promise<void> {
    const summary = this.page.locator("details:not([open]) > summary", { hasText: panel });
    if ((await summary.count()) > 0) await summary.click();
  }

  settle(): Promise<void> {
    return eventually(async () => {
      assert.ok(await this.page.evaluate(() => window.dtc.settled), "the page has not settled");
    });
  }

  /** Waits for a state of which something holds. */
  state(holds: (state: State) => boolean = () => true): Promise<State> {
    return eventually(async () => {
      const state = await this.page.evaluate(() => window.dtc.state);
      assert.ok(state && holds(state), `not ${holds.toString()} of ${JSON.stringify(state)}`);
      return state;
    });
  }

  async vehicle(id: string, holds: (vehicle: Driven) => boolean = () => true): Promise<Driven> {
    const among = ({ vehicles }: State) => vehicles.find((vehicle) => vehicle.id === id) as Driven | undefined;
    return eventually(async () => {
      const vehicle = among(await this.state());
      assert.ok(vehicle && holds(vehicle), `not ${holds.toString()} of ${JSON.stringify(vehicle)}`);
      return vehicle;
    });
  }

  /** Of simulated time. */
  async pass(seconds: number): Promise<void> {
    const start = (await this.state()).time;
    await this.state(({ time }) => time >= start + seconds);
  }

  /** Holds a key down until something has happened. */
  async hold<T>(key: string, until: () => Promise<T>): Promise<T> {
    await this.page.keyboard.down(key);
    return until().finally(() => this.page.keyboard.up(key));
  }

  /** From the south, and steeply. */
  async lookAt([x, y]: Vec2, height = 25): Promise<void> {
    const viewpoint = { eye: [x, y - height / 2, height], look: [x, y, 0], above: true } as const;
    await this.page.evaluate((viewpoint) => window.dtc.lookFrom(viewpoint), viewpoint);
    await this.settle();
  }

  /** The camera's place, and its height above the drawn ground. */
  async camera(): Promise<{ x: number; y: number; above: number }> {
    return this.page.evaluate(() => {
      const { x, y, z } = window.dtc.stage?.camera.position ?? { x: NaN, y: NaN, z: NaN };
      return { x, y, above: z - (window.dtc.stage?.ground.heightAt(x, y) ?? NaN) };
    });
  }

  async clickOn(...places: readonly Vec2[]): Promise<void> {
    for (const place of places) {
      const [x, y] = await this.pixelOf(place);
      await this.page.mouse.click(x, y);
    }
  }

  /** Takes a tool, uses it, and puts it down again. */
  async use(tool: string, settings: Record<string, number>, ...places: readonly Vec2[]): Promise<void> {
    await this.button(tool).click();
    for (const [name, value] of Object.entries(settings)) {
      await this.page.getByRole("spinbutton", { name }).fill(String(value));
    }
    await this.clickOn(...places);
    await this.button(tool).click();
  }

  /** Draws a frame, and gives the colours of a square of its pixels about a place. */
  async colours(place: Vec2, side = 1): Promise<Colour[]> {
    const corner = (await this.pixelOf(place)).map((middle) => Math.round(middle - side / 2));
    return this.page.evaluate(
      ([left = 0, top = 0, side = 1]) => {
        const canvas = document.querySelector("canvas");
        const copy = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
        if (!canvas || !copy) throw new Error("there is no canvas");
        window.expose();
        copy.drawImage(canvas, -left, -top, innerWidth, innerHeight);
        const { data } = copy.getImageData(0, 0, side, side);
        const at = (i: number): number => (data[i] ?? NaN) / 255;
        return Array.from({ length: side * side }, (_, i) => [at(4 * i), at(4 * i + 1), at(4 * i + 2)] as const);
      },
      [...corner, side],
    );
  }

  private pixelOf(place: Vec2): Promise<Vec2> {
    return this.page.evaluate(([east, north]) => {
      const { stage } = window.dtc;
      if (!stage) throw new Error("there is no stage");
      const point = stage.camera.position.clone().set(east, north, stage.ground.heightAt(east, north) ?? NaN);
      const { x, y } = point.project(stage.camera);
      const pixel = [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight] as const;
      if (document.elementFromPoint(...pixel)?.tagName !== "CANVAS")
        throw new Error(`${east}, ${north} is not in view`);
      return pixel;
    }, place);
  }
}
