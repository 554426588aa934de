import type { Hello, ServerMessage, Vehicle } from "../messages";
import type { Stage } from "../scene/stage";
import { find, list, type Row, write } from "./dom";
import type { Garage } from "./garage";
import type { Part } from "./part";
import { fixed, force } from "./units";

/** ms between readings. Faster ones cannot be read. */
const interval = 150;

function boatRows({ force: [forward, , up], sinkage, water = 0 }: Required<Vehicle>["figures"]): Row[] {
  return [
    ["Depth", `${fixed(water, 1)} m`],
    ["Draught", `${fixed(100 * sinkage)} cm`],
    ["Drag", force(-forward)],
    ["Buoyancy", force(up)],
  ];
}

/** What the soil or the water does to the vehicle that is driven. */
export class Gauges implements Part {
  private soils: Hello["soils"] = [];
  private shownAt = -Infinity;

  constructor(private readonly garage: Garage) {}

  begin(_stage: Stage, hello: Hello): void {
    this.soils = hello.soils;
  }

  hear(message: ServerMessage): void {
    if (message.type !== "state" || performance.now() - this.shownAt < interval) return;
    this.shownAt = performance.now();
    const figures = message.journal.at === undefined ? this.garage.driven?.figures : undefined;
    find("gauges", HTMLElement).hidden = !figures;
    if (!figures) return;
    write(find("speed", HTMLElement), fixed(3.6 * figures.speed, 1));
    find("blocked", HTMLElement).hidden = !figures.blocked;
    const isBoat = figures.water !== undefined;
    write(find("blocked", HTMLElement), isBoat ? "Aground" : "Blocked");
    list(find("readings", HTMLElement), isBoat ? boatRows(figures) : this.rows(figures));
  }

  private rows({ force: [forward, left, up], slip, sinkage, soil, snow, blade }: Required<Vehicle>["figures"]): Row[] {
    const rows: Row[] = [
      ["Soil", up > 0 ? (this.soils[soil]?.name ?? "unknown") : "in the air"],
      ["Slip", `${fixed(100 * slip)} %`],
      ["Sinkage", `${fixed(1000 * sinkage)} mm`],
      ["Drawbar pull", force(forward)],
      ["Side force", force(left)],
      ["Load", force(up)],
    ];
    if (snow > 0) rows.splice(1, 0, ["Snow", `${fixed(100 * snow)} cm`]);
    if (!blade) return rows;
    return [
      ...rows,
      ["Blade height", `${fixed(100 * blade.height)} cm`],
      ["Blade force", force(blade.force)],
      ["Soil pushed", `${fixed(blade.carried)} kg`],
    ];
  }
}
