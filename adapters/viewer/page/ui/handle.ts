import type { Heights, PageMessage, State, Vec2 } from "../messages";
import type { Stage } from "../scene/stage";
import type { Viewpoint } from "./options";

/** `window.dtc`, for tests and for scripts that take pictures. */
export interface Handle {
  /** All for the present eye has been received, built and drawn. */
  readonly settled: boolean;
  readonly stage: Stage | undefined;
  readonly state: State | undefined;
  /** Puts the free camera there. */
  lookFrom(viewpoint: Viewpoint): Promise<void>;
  /** The heights of the ground, or of the sea. */
  probe(at: readonly Vec2[], sea?: boolean): Promise<Heights["heights"]>;
  send(message: PageMessage): void;
}

declare global {
  interface Window {
    dtc: Handle;
  }
}
