import type { Sea, ServerMessage } from "../messages";
import { find, list, write } from "./dom";
import type { Part, Send } from "./part";
import { fixed } from "./units";

/** The sea's panel, which shows the server's word, and is hidden without a sea. */
export class SeaControls implements Part {
  private readonly level = find("sea-level", HTMLInputElement);
  private readonly swell = find("swell", HTMLInputElement);
  private readonly spectrum = find("spectrum", HTMLSelectElement);
  private readonly frozen = find("sea-frozen", HTMLInputElement);
  /** Only news is written, so that a control in the user's hand is left alone. */
  private shown?: string;

  constructor(send: Send) {
    this.level.addEventListener("change", () => {
      if (this.level.reportValidity()) send({ type: "sea", level: this.level.valueAsNumber });
    });
    this.swell.addEventListener("input", () => {
      this.nameSwell(this.swell.valueAsNumber);
    });
    // Only once it is let go, since each sea is worked out anew for the whole coast.
    this.swell.addEventListener("change", () => {
      send({ type: "sea", swell: this.swell.valueAsNumber });
    });
    this.spectrum.addEventListener("change", () => {
      send({ type: "sea", spectrum: this.spectrum.value as Sea["spectrum"] });
    });
    this.frozen.addEventListener("change", () => {
      send({ type: "sea", frozen: this.frozen.checked });
    });
  }

  hear(message: ServerMessage): void {
    if (message.type === "notice" && message.severity === "error") this.shown = undefined;
    if (message.type !== "state") return;
    const { sea } = message;
    find("sea", HTMLElement).toggleAttribute("hidden", !sea);
    if (sea) this.show(sea);
  }

  private show({ level, swell, spectrum, isMeasured, frozen, height, period, code }: Sea): void {
    list(find("sea-figures", HTMLElement), [
      ["Sea state", String(code)],
      ["Significant height", `${fixed(height, 1)} m`],
      ["Peak period", `${fixed(period, 1)} s`],
    ]);
    const settings = JSON.stringify([level, swell, spectrum, isMeasured, frozen]);
    if (settings === this.shown) return;
    this.shown = settings;
    this.level.valueAsNumber = level;
    this.swell.valueAsNumber = swell;
    this.nameSwell(swell);
    this.spectrum.value = spectrum;
    find("measured-spectrum", HTMLOptionElement).disabled = !isMeasured;
    this.frozen.checked = frozen;
  }

  private nameSwell(height: number): void {
    const words = `${fixed(height, 1)} m`;
    write(find("swell-value", HTMLElement), words);
    this.swell.setAttribute("aria-valuetext", words);
  }
}
