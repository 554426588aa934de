import type { GroundUpdate } from "../ground-update";
import type { Hello, ServerMessage, State } from "../messages";
import type { Quality } from "../scene/layer";
import type { SeaFrame } from "../sea-frame";
import { hideBanner, showBanner } from "./banner";
import { Connection, type Listener } from "./connection";
import { find } from "./dom";
import { affordableQuality } from "./graphics";
import type { Part, Send } from "./part";
import { Screen } from "./screen";

/** s. A longer gap, as after a tab was hidden, counts as this. */
const longestFrame = 1;

/** Keeps a connection and a picture alive, and passes messages and frames on to the parts. */
export class App implements Listener {
  readonly connection = new Connection(this);
  screen?: Screen;
  state?: State;
  private parts: readonly Part[] = [];
  private isLive = false;
  private whyLost?: string;
  private readonly quality = find("quality", HTMLSelectElement);

  readonly send: Send = (message) => {
    this.connection.send(message);
  };

  /** A stage is made from the server's first message on, so a new one takes a new connection. */
  private readonly restart = (): void => {
    this.halt();
    this.connection.open();
  };

  start(parts: readonly Part[], quality: Quality | undefined): void {
    const affordable = affordableQuality();
    if (!affordable) {
      showBanner("No WebGL", "The viewer needs WebGL 2. Turn on this browser's graphics acceleration, or use another.");
      return;
    }
    this.parts = parts;
    this.quality.value = quality ?? affordable;
    this.quality.addEventListener("change", () => {
      const address = new URL(location.href);
      address.searchParams.set("quality", this.quality.value);
      history.replaceState(null, "", address);
      this.restart();
    });
    showBanner("Connecting…", "");
    this.connection.open();
  }

  hear(message: ServerMessage): void {
    if (message.type === "hello") this.greet(message);
    if (!this.isLive) return;
    if (message.type === "state") this.state = message;
    this.screen?.hear(message);
    for (const part of this.parts) part.hear?.(message);
  }

  apply(update: GroundUpdate): void {
    this.screen?.apply(update);
  }

  applySea(frame: SeaFrame): void {
    this.screen?.stage.sea.apply(frame);
  }

  lost(reason: string): void {
    this.halt();
    // The tries that follow fail with no reason, and must not wipe out the first.
    if (reason) this.whyLost = `The server says: ${reason}.`;
    showBanner("Connection lost", `${this.whyLost ?? "The server does not answer."} Trying again…`);
  }

  frame(seconds: number): void {
    const { screen } = this;
    if (!this.isLive || !screen?.isReady) return;
    const step = Math.min(seconds, longestFrame);
    for (const part of this.parts) part.advance?.(screen.stage, step);
    screen.draw(step);
  }

  private halt(): void {
    this.isLive = false;
    if (this.screen) this.screen.settled = false;
  }

  private giveUp(title: string, text: string): void {
    this.halt();
    this.connection.close();
    showBanner(title, text, this.restart);
  }

  private greet(hello: Hello): void {
    this.screen?.dispose();
    this.screen = this.state = this.whyLost = undefined;
    try {
      this.screen = new Screen(find("view", HTMLElement), hello, this.quality.value as Quality, this.send, {
        lost: () => {
          this.giveUp("WebGL context lost", "The browser has taken the graphics away. The world goes on meanwhile.");
        },
        restored: this.restart,
      });
    } catch (error) {
      this.giveUp(
        "No WebGL",
        `The picture could not be set up: ${error instanceof Error ? error.message : "no reason"}`,
      );
      return;
    }
    this.isLive = true;
    hideBanner();
    for (const part of this.parts) part.begin?.(this.screen.stage, hello);
  }
}
