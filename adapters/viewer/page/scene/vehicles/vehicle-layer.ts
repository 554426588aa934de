import { Group, type Object3D, Quaternion, Vector3 } from "three";

import type { ServerMessage, Vec3, Vehicle, VehicleModel } from "../../messages";
import type { Layer, Surroundings } from "../layer";
import { relianceOnDrawnGround } from "../shapes/footing";
import { Workshop } from "./paint";
import { Playback } from "./playback";
import { Rig } from "./rig";
import { Spray } from "./spray";

/** The vehicles, moving evenly between the server's states. */
export class VehicleLayer implements Layer {
  readonly object = new Group();
  readonly busy: boolean = false;
  private readonly playback = new Playback();
  private readonly workshops = new Map<VehicleModel, Workshop>();
  private readonly drawn = new Map<string, { rig: Rig; vehicle: Vehicle }>();
  private readonly spray: Spray;
  /** Of the frame for which the vehicles were last placed, in ms. */
  private frameTime = 0;

  constructor(private readonly surroundings: Surroundings) {
    this.spray = new Spray(surroundings, this.object);
  }

  hear(message: ServerMessage): void {
    if (message.type === "state") this.playback.hear(message);
  }

  advance(): void {
    this.update();
    this.spray.advance();
  }

  /** As it is drawn in this frame. It may be asked before `advance`. */
  pose(id: string): { position: Vector3; orientation: Quaternion } | undefined {
    this.update();
    const body = this.drawn.get(id)?.rig.object;
    return body && { position: body.position.clone(), orientation: body.quaternion.clone() };
  }

  /** The timeline stands still during a frame, so this works once in each, for whoever asks first. */
  private update(): void {
    const now = Number(document.timeline.currentTime);
    if (now <= this.frameTime) return;
    const seconds = (now - this.frameTime) / 1000;
    this.frameTime = now;
    const vehicles = this.playback.advance(seconds);
    const models = new Map(vehicles.map(({ id, model }) => [id, this.surroundings.hello.models[model]]));
    for (const [id, { rig }] of this.drawn) {
      if (models.get(id) === rig.model) continue;
      rig.dispose();
      this.drawn.delete(id);
    }
    for (const vehicle of vehicles) {
      const [model, before] = [models.get(vehicle.id), this.drawn.get(vehicle.id)];
      if (!model) continue;
      const rig = before?.rig ?? this.build(model);
      this.drawn.set(vehicle.id, { rig, vehicle });
      this.place(rig, vehicle);
      const [left, right] = (before?.vehicle ?? vehicle).travel;
      this.spray.raise(vehicle, model, rig.object, (vehicle.travel[0] - left + vehicle.travel[1] - right) / 2, seconds);
    }
  }

  private build(model: VehicleModel): Rig {
    const workshop = this.workshops.get(model) ?? new Workshop();
    this.workshops.set(model, workshop);
    const rig = new Rig(model, workshop);
    this.object.add(rig.object);
    return rig;
  }

  private place(rig: Rig, { position, orientation, steer, travel, wheels, tool }: Vehicle): void {
    const body = rig.object;
    body.position.set(...position);
    body.quaternion.set(...orientation).normalize();
    const back = body.quaternion.clone().invert();
    const inBody = (at: Vec3): Vector3 => new Vector3(...at).sub(body.position).applyQuaternion(back);
    const distance = body.position.distanceTo(this.surroundings.camera.position);
    rig.set({ steer, travel, wheels: wheels?.map(inBody), tool: tool && inBody(tool), distance });
    const reliance = relianceOnDrawnGround(distance);
    if (reliance > 0 && !rig.model.hull) this.rest(body, rig.model, reliance);
  }

  /** Moves and tilts it, by a share of the way, onto the drawn ground under its corners. */
  private rest(body: Object3D, { gauge, wheels, tracks }: VehicleModel, share: number): void {
    const [along, across] = [Math.max(wheels?.axles[0] ?? (tracks?.length ?? 0) / 2, 0.5), Math.max(gauge / 2, 0.5)];
    const under = (x: number, y: number): Vector3 => {
      const at = new Vector3(x * along, y * across, 0).applyQuaternion(body.quaternion).add(body.position);
      return at.setZ(this.surroundings.ground.heightAt(at.x, at.y) ?? at.z);
    };
    const [frontLeft, frontRight, rearLeft, rearRight] = [under(1, 1), under(1, -1), under(-1, 1), under(-1, -1)];
    body.position.z += share * ((frontLeft.z + frontRight.z + rearLeft.z + rearRight.z) / 4 - body.position.z);
    const normal = frontRight.sub(rearLeft).cross(frontLeft.sub(rearRight)).normalize();
    const tilt = new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1).applyQuaternion(body.quaternion), normal);
    body.quaternion.premultiply(new Quaternion().slerp(tilt, share));
  }
}
