import { Color, Group, InstancedMesh, Matrix4, SRGBColorSpace } from "three";

import type { VehicleModel } from "../../messages";
import type { Finish } from "../shapes/mesher";
import { block } from "../shapes/solids";
import { Blade } from "./blade";
import { boat } from "./bodies/boat";
import { car, ivory } from "./bodies/car";
import { dozer, yellow } from "./bodies/dozer";
import { carbody, house, orange } from "./bodies/excavator";
import { tan, tank } from "./bodies/tank";
import { olive, truck } from "./bodies/truck";
import { DiggingArm } from "./digging-arm";
import type { Mechanism, Posture } from "./mechanism";
import { type Drawing, paint, steel, type Workshop } from "./paint";
import { Tracks, type Undercarriage } from "./tracks";
import { Wheels } from "./wheels";

/** The m for which a body is drawn: its wheelbase or its tracks' length, its gauge, and its wheels' radius or its hull's height. */
interface Chassis {
  readonly length: number;
  readonly gauge: number;
  readonly radius?: number;
  readonly height?: number;
}

interface Design {
  readonly body: Drawing;
  /** Of its rims or road wheels, and its blade. */
  readonly trim: Finish;
  readonly undercarriage?: Undercarriage;
}

const excavatorChassis = { length: 3.6, gauge: 2.4 };

const designs = new Map<string, Design & Chassis>([
  ["truck", { body: truck, trim: olive, length: 5.2, gauge: 2, radius: 0.55 }],
  ["car", { body: car, trim: ivory, length: 2.8, gauge: 1.6, radius: 0.39 }],
  ["tank", { body: tank, trim: tan, undercarriage: "sprung", length: 4.6, gauge: 2.85 }],
  ["dozer", { body: dozer, trim: yellow, undercarriage: "high drive", length: 2.8, gauge: 1.9 }],
  ["boat", { body: boat, trim: steel, length: 9, gauge: 3, height: 1.7 }],
  ["excavator", { body: carbody, trim: steel, ...excavatorChassis }],
]);

/** Stretches a drawing to a model's own running gear. */
function fitted(drawing: Drawing, drawn: Chassis, { wheels, tracks, hull, gauge }: VehicleModel): Drawing {
  const [own, usual] = hull ? [hull.height, drawn.height] : [wheels?.radius, drawn.radius];
  const up = own && usual ? own / usual : gauge / drawn.gauge || 1;
  const length = (tracks ?? hull)?.length ?? (wheels?.axles[0] ?? 0) - (wheels?.axles.at(-1) ?? 0);
  return (mesher) => {
    mesher.within(new Matrix4().makeScale(length / drawn.length || up, gauge / drawn.gauge || up, up), () => {
      drawing(mesher);
    });
  };
}

function roughDesign({ body: boxes }: VehicleModel): Design {
  const finishes = boxes.map(({ colour }) => paint(new Color().setRGB(...colour, SRGBColorSpace)));
  const body: Drawing = (mesher) => {
    boxes.forEach(({ min, max }, i) => {
      const bevel = Math.min(0.2 * Math.min(max[0] - min[0], max[1] - min[1], max[2] - min[2]), 0.04);
      block(mesher, [min[0], max[0]], [min[1], max[1]], [min[2], max[2]], finishes[i] ?? steel, bevel);
    });
  };
  return { body, trim: finishes.at(-1) ?? steel };
}

/** One vehicle: a body, and the mechanisms that its model has. */
export class Rig {
  readonly object = new Group();
  private readonly mechanisms: Mechanism[] = [];

  constructor(
    readonly model: VehicleModel,
    workshop: Workshop,
  ) {
    const { wheels, tracks, blade, bucket, gauge } = model;
    // A scenario may call a vehicle of its own a boat.
    const known = model.name === "boat" && !model.hull ? undefined : designs.get(model.name);
    const { body, trim, undercarriage }: Design = known
      ? { ...known, body: fitted(known.body, known, model) }
      : roughDesign(model);
    if (wheels) this.mechanisms.push(new Wheels(wheels, gauge, trim, workshop));
    if (tracks) this.mechanisms.push(new Tracks(tracks, gauge, undercarriage ?? "oval", trim, workshop));
    if (tracks && blade) this.mechanisms.push(new Blade(blade, tracks, gauge, trim, workshop));
    if (bucket)
      this.mechanisms.push(new DiggingArm(bucket, gauge, fitted(house, excavatorChassis, model), orange, workshop));
    this.object.add(workshop.part("body", body), ...this.mechanisms.flatMap(({ parts }) => parts));
  }

  set(posture: Posture): void {
    for (const mechanism of this.mechanisms) mechanism.set(posture);
  }

  /** The geometries stay with the workshop. */
  dispose(): void {
    this.object.removeFromParent();
    for (const part of this.object.children) if (part instanceof InstancedMesh) part.dispose();
  }
}
