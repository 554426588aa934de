import { Color, MathUtils, type Object3D, SRGBColorSpace, Vector3 } from "three";

import type { Soil, Vehicle, VehicleModel } from "../../messages";
import type { Surroundings } from "../layer";
import { chanceFrom } from "../shapes/chance";
import { Clods } from "../shapes/clods";

const range = 150; // m from the eye.
const pavement = 5;

/** Soil behind wheels and tracks that slip. Their dust is the environment's. */
export class Spray {
  private readonly clods: Clods;
  private readonly chance = chanceFrom(3);

  constructor(
    private readonly surroundings: Surroundings,
    parent: Object3D,
  ) {
    this.clods = new Clods(150, surroundings.ground);
    parent.add(this.clods.object);
  }

  /** `run` is the m that its rims or belts have gone in the last `seconds`. */
  raise({ figures }: Vehicle, model: VehicleModel, body: Object3D, run: number, seconds: number): void {
    const { camera, hello } = this.surroundings;
    const soil: Soil | undefined = figures && hello.soils[figures.soil];
    if (!figures || figures.snow > 0 || !soil || soil.material === pavement) return;
    if (body.position.distanceTo(camera.position) > range) return;
    const { chance } = this;
    const rim = MathUtils.clamp(run / seconds, -15, 15);
    const ends = model.wheels?.axles ?? [(model.tracks?.length ?? 0) / 2, -(model.tracks?.length ?? 0) / 2];
    const source = (): Vector3 =>
      new Vector3(
        (ends.at(rim > 0 ? -1 : 0) ?? 0) - 0.4 * Math.sign(rim),
        (chance() < 0.5 ? 0.5 : -0.5) * model.gauge,
        0.2,
      )
        .applyQuaternion(body.quaternion)
        .add(body.position);
    const thrown = (back: number, up: number): Vector3 =>
      new Vector3(-Math.sign(rim) * back, chance(-0.5, 0.5), up).applyQuaternion(body.quaternion);
    const colour = new Color().setRGB(...soil.colour, SRGBColorSpace);
    const count = (perMetre: number): number => Math.floor(Math.min(perMetre * Math.abs(run), 3) + chance());
    for (let i = count(25 * MathUtils.smoothstep(Math.abs(figures.slip), 0.15, 0.6)); i > 0; --i) {
      this.clods.add({
        at: source(),
        velocity: thrown(chance(0.5, 3), chance(1, 3.5)),
        radius: chance(0.02, 0.06),
        colour,
        life: 1,
      });
    }
  }

  advance(): void {
    this.clods.advance();
  }
}
