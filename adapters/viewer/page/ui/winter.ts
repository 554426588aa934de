import type { ServerMessage, SetWinter, Winter } from "../messages";
import { summer } from "../scene/winter/season";
import { find, press, write } from "./dom";
import type { Part, Send } from "./part";
import { fixed } from "./units";

/** The switch between summer and winter, and the snow's depth. They show the server's word. */
export class WinterControls implements Part {
  private readonly button = find("winter", HTMLButtonElement);
  private readonly depth = find("snow-depth", HTMLInputElement);
  private winter = summer;

  constructor(send: Send) {
    const ask = (wish: Partial<SetWinter>): void => {
      send({ type: "winter", on: true, ...wish });
    };
    this.button.addEventListener("click", () => {
      ask({ on: !this.winter.on });
    });
    this.depth.addEventListener("input", () => {
      this.nameDepth(this.depth.valueAsNumber);
    });
    // Only once it is let go, since each depth has every page sent all its tiles again.
    this.depth.addEventListener("change", () => {
      ask({ depth: this.depth.valueAsNumber });
    });
  }

  hear(message: ServerMessage): void {
    if (message.type === "winter") this.show(message);
    if (message.type === "notice" && message.severity === "error") this.show(this.winter);
  }

  private show(winter: Winter): void {
    this.winter = winter;
    press(this.button, winter.on);
    this.depth.disabled = !winter.on;
    this.depth.valueAsNumber = winter.depth;
    this.nameDepth(winter.depth);
  }

  private nameDepth(depth: number): void {
    const words = `${fixed(100 * depth)} cm`;
    write(find("snow-depth-value", HTMLElement), words);
    this.depth.setAttribute("aria-valuetext", words);
  }
}
