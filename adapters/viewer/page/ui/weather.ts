import type { Sky, Weather } from "../environment-messages";
import type { Hello, ServerMessage } from "../messages";
import type { Stage } from "../scene/stage";
import { find, list, offer, write } from "./dom";
import { localTime, presetOf, presets, utcOf, windFrom, windOf } from "./forecasts";
import type { Part, Send } from "./part";
import { fixed, length, timeOfDay } from "./units";

/** ms between two messages of a slider that is dragged. */
const interval = 200;

/** A slider, `#ID`, and its words, `#ID-value`. */
interface Dial {
  /** Undefined leaves the slider where it is. */
  read(sky: Sky): number | undefined;
  words(value: number): string;
  set(value: number): void;
}

const slider = (id: string): HTMLInputElement => find(id, HTMLInputElement);

/** The time of day and the weather. The controls show the server's word, but for one that is in the user's hand. */
export class WeatherControls implements Part {
  private readonly preset = find("preset", HTMLSelectElement);
  private readonly rate = find("time-rate", HTMLSelectElement);
  private readonly date = find("date", HTMLInputElement);
  private readonly dials = this.makeDials();
  private sky?: Sky;
  private longitude = 0;
  private inHand?: string;
  private timer?: number;

  constructor(private readonly send: Send) {
    this.preset.append(...Object.keys(presets).map((name) => new Option(name)));
    this.preset.addEventListener("change", () => {
      this.setWeather(presets[this.preset.value] ?? {});
    });
    this.rate.addEventListener("change", () => {
      send({ type: "time", rate: Number(this.rate.value) });
    });
    this.date.addEventListener("change", () => {
      if (this.date.validity.valid) this.setTime(slider("hour").valueAsNumber);
    });
    for (const button of document.querySelectorAll<HTMLElement>("[data-skip]")) {
      button.addEventListener("click", () => {
        send({ type: "skip", seconds: 3600 * Number(button.dataset.skip) });
      });
    }
    find("put-out", HTMLButtonElement).addEventListener("click", () => {
      send({ type: "putOut" });
    });
    for (const [id, dial] of Object.entries(this.dials)) this.listen(id, dial);
  }

  begin(_stage: Stage, { longitude, smokes, flares }: Hello): void {
    this.longitude = longitude;
    this.sky = undefined;
    const named = (names: readonly string[]) => names.map((name) => [name, name] as const);
    offer(find("smoke-source", HTMLSelectElement), named(smokes));
    offer(find("flare-round", HTMLSelectElement), named(flares));
  }

  hear(message: ServerMessage): void {
    if (message.type === "sky") this.show((this.sky = message));
    if (message.type === "notice" && message.severity === "error" && this.sky) this.show(this.sky);
  }

  private makeDials(): Readonly<Record<string, Dial>> {
    const datum = (name: keyof Weather, words: Dial["words"]): Dial => ({
      read: ({ weather }) => weather[name],
      words,
      set: (value) => {
        this.setWeather({ [name]: value });
      },
    });
    const blow = (): void => {
      this.setWeather(windOf(slider("wind").valueAsNumber, slider("wind-from").valueAsNumber));
    };
    return {
      hour: {
        read: ({ time }) => localTime(time, this.longitude).minutes,
        words: timeOfDay,
        set: this.setTime.bind(this),
      },
      temperature: datum("temperature", (value) => `${fixed(value)} °C`),
      cloud: datum("low_cover", (value) => `${fixed(100 * value)} %`),
      rain: datum("rain", (value) => `${fixed(value, 1)} mm/h`),
      snowfall: datum("snowfall", (value) => `${fixed(value, 1)} mm/h`),
      wind: {
        read: ({ weather }) => Math.hypot(weather.wind_east, weather.wind_north),
        words: (value) => `${fixed(value, 1)} m/s`,
        set: blow,
      },
      "wind-from": { read: ({ weather }) => windFrom(weather), words: (value) => `${fixed(value)}°`, set: blow },
      visibility: {
        read: ({ weather }) => Math.log10(weather.meteorological_range),
        words: (value) => length(10 ** value),
        set: (value) => {
          this.setWeather({ meteorological_range: 10 ** value });
        },
      },
    };
  }

  private listen(id: string, dial: Dial): void {
    const input = slider(id);
    const tell = (): void => {
      window.clearTimeout(this.timer);
      this.timer = undefined;
      dial.set(input.valueAsNumber);
    };
    input.addEventListener("input", () => {
      this.inHand = id;
      this.name(id, dial.words(input.valueAsNumber));
      this.timer ??= window.setTimeout(tell, interval);
    });
    input.addEventListener("change", tell);
    // One that is let go where it started has no change.
    for (const type of ["change", "pointerup", "blur"]) input.addEventListener(type, () => (this.inHand = undefined));
  }

  private setWeather(data: Partial<Weather>): void {
    this.send({ type: "weather", data });
  }

  private setTime(minutes: number): void {
    if (!this.sky) return;
    const date = this.date.validity.valid ? this.date.value : localTime(this.sky.time, this.longitude).date;
    this.send({ type: "time", time: utcOf({ date, minutes }, this.longitude) });
  }

  private name(id: string, words: string): void {
    write(find(`${id}-value`, HTMLElement), words);
    slider(id).setAttribute("aria-valuetext", words);
  }

  private show(sky: Sky): void {
    for (const [id, dial] of Object.entries(this.dials)) {
      if (id === this.inHand) continue;
      const value = dial.read(sky) ?? slider(id).valueAsNumber;
      slider(id).valueAsNumber = value;
      this.name(id, dial.words(value));
    }
    // A scenario may have a rate that is not on offer.
    const rate = String(sky.rate);
    if (![...this.rate.options].some(({ value }) => value === rate)) this.rate.add(new Option(`${rate} ×`, rate));
    const fields = [
      [this.rate, rate],
      [this.preset, presetOf(sky.weather) ?? ""],
      [this.date, localTime(sky.time, this.longitude).date],
    ] as const;
    // Only news is written, so that a list that is open, or a date half typed, is left alone.
    for (const [field, value] of fields) {
      if (field.dataset.told !== value || field !== document.activeElement) field.value = field.dataset.told = value;
    }
    list(find("ground-state", HTMLElement), [
      ["Soil's wetness", `${fixed(100 * sky.wetness)} %`],
      ["Frozen to", `${fixed(100 * sky.frostDepth)} cm`],
    ]);
  }
}
