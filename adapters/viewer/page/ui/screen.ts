import type { GroundUpdate } from "../ground-update";
import type { Hello, ServerMessage } from "../messages";
import type { Quality } from "../scene/layer";
import { Stage } from "../scene/stage";
import { make } from "./dom";
import { EyeReporter } from "./eye";
import type { Send } from "./part";

export interface ContextWatcher {
  lost(): void;
  restored(): void;
}

/** One connection's canvas, and the stage on it. */
export class Screen {
  readonly stage: Stage;
  /** All for the present eye had come and was built when the last frame was drawn. */
  settled = false;
  private readonly eye: EyeReporter;
  private readonly listening = new AbortController();
  private hasState = false;

  /** Throws if there is no WebGL 2. */
  constructor(
    holder: HTMLElement,
    hello: Hello,
    quality: Quality,
    private readonly send: Send,
    watcher: ContextWatcher,
  ) {
    const canvas = make("canvas");
    holder.replaceChildren(canvas);
    this.stage = new Stage(canvas, hello, quality);
    this.eye = new EyeReporter(send);
    const { signal } = this.listening;
    const lost = (event: Event): void => {
      event.preventDefault(); // Or the browser would never restore it.
      watcher.lost();
    };
    canvas.addEventListener("webglcontextlost", lost, { signal });
    canvas.addEventListener("webglcontextrestored", watcher.restored.bind(watcher), { signal });
  }

  /** The first state says where the vehicles are, and so where the camera goes. */
  get isReady(): boolean {
    return this.hasState;
  }

  hear(message: ServerMessage): void {
    if (message.type === "state") this.hasState = true;
    if (message.type === "mail") this.eye.hear(message);
    this.stage.hear(message);
  }

  apply(update: GroundUpdate): void {
    this.stage.apply(update);
  }

  draw(seconds: number): void {
    const { position } = this.stage.camera;
    this.eye.report(position);
    const seaView = this.stage.sea.request();
    if (seaView) this.send(seaView);
    this.stage.draw(seconds);
    this.settled = this.eye.hasAllFor(position) && !this.stage.busy;
  }

  dispose(): void {
    this.listening.abort();
    this.stage.dispose();
  }
}
