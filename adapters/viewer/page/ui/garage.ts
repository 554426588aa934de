import type { ServerMessage, State, Vehicle } from "../messages";
import { find, make, offer, press } from "./dom";
import type { Part } from "./part";

/** Which vehicle the user drives or follows. */
export class Garage implements Part {
  /** Its id. */
  chosen?: string;
  private vehicles: readonly Vehicle[] = [];
  private offered = "";
  private readonly watchers: ((byUser: boolean) => void)[] = [];
  private readonly buttons = find("drivable", HTMLElement);
  private readonly others = find("others", HTMLSelectElement);

  constructor() {
    this.others.addEventListener("change", () => {
      this.choose(this.others.value || this.firstChoice(), true);
    });
    find("next-vehicle", HTMLButtonElement).addEventListener("click", () => {
      const next = this.vehicles.findIndex(({ id }) => id === this.chosen) + 1;
      this.choose(this.vehicles[next % this.vehicles.length]?.id, true);
    });
  }

  /** The chosen one as it last was, if a page can drive it. */
  get driven(): Vehicle | undefined {
    return this.vehicles.find(({ id, figures }) => id === this.chosen && figures);
  }

  watch(changed: (byUser: boolean) => void): void {
    this.watchers.push(changed);
  }

  hear(message: ServerMessage): void {
    // The past has no vehicles, but they are all still there.
    if (message.type === "state" && message.journal.at === undefined) this.takeStock(message);
  }

  private takeStock({ vehicles }: State): void {
    this.vehicles = vehicles;
    const offered = JSON.stringify(vehicles.map(({ id, name }) => [id, name]));
    if (offered === this.offered) return;
    this.offered = offered;
    const drivable = vehicles.filter(({ figures }) => figures);
    const others = vehicles.filter(({ figures }) => !figures);
    this.buttons.replaceChildren(...drivable.map((vehicle, i) => this.buttonFor(vehicle, i + 1)));
    offer(this.others, [["", "nobody"], ...others.map(({ id, name }) => [id, name] as const)]);
    find("following", HTMLElement).hidden = others.length === 0;
    this.choose(vehicles.some(({ id }) => id === this.chosen) ? this.chosen : this.firstChoice(), false);
  }

  /** The boat; or the middle one, from behind which all are in view. */
  private firstChoice(): string | undefined {
    const drivable = this.vehicles.filter(({ figures }) => figures);
    return (drivable.find(({ id }) => id === "boat") ?? drivable[Math.floor(drivable.length / 2)])?.id;
  }

  private buttonFor({ id, name }: Vehicle, digit: number): HTMLButtonElement {
    const button = make("button", make("kbd", String(digit)), name);
    button.value = id;
    button.dataset.key = `Digit${digit}`;
    button.addEventListener("click", () => {
      this.choose(id, true);
    });
    return button;
  }

  private choose(id: string | undefined, byUser: boolean): void {
    this.chosen = id;
    for (const button of this.buttons.querySelectorAll("button")) press(button, button.value === id);
    this.others.value = this.driven ? "" : (id ?? "");
    for (const changed of this.watchers) changed(byUser);
  }
}
