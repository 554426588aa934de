import { Group, Uniform, Vector4, type WebGLRenderer } from "three";

import type { GroundUpdate } from "../../ground-update";
import type { ServerMessage } from "../../messages";
import type { Layer, Overlay, Surroundings } from "../layer";
import { lumpTexture } from "../sky/noise";
import { apronOf } from "./apron";
import { DrawnTile, type GroundMaterials } from "./drawn-tile";
import { groundMaterial } from "./ground-material";
import type { GroundMesh } from "./ground-mesh";
import { lakeSurfaces } from "./lakes";
import { Overlays } from "./overlays";
import { Paint, paintDefines } from "./paint";
import { paletteOf } from "./palette";
import { Tufts } from "./tufts";

/** Draws the mesh, with what is painted on it, the grass and the lakes. */
export class GroundLayer implements Layer {
  readonly object = new Group();
  private readonly tiles = new Map<number, DrawnTile>();
  private readonly materials: GroundMaterials;
  private readonly paint: Paint;
  private readonly overlays: Overlays;
  private readonly lakes = new Group();
  private readonly tufts: Tufts | undefined;
  private seaLevel?: number;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly mesh: GroundMesh,
    renderer: WebGLRenderer,
  ) {
    const { air, hello, quality } = surroundings;
    this.paint = new Paint(renderer, quality, air.sunDirection);
    this.overlays = new Overlays(hello.cellSize, air.uniforms.clock);
    const uniforms = {
      ...air.uniforms,
      ...this.paint.uniforms,
      ...this.overlays.uniforms,
      ...surroundings.season.uniforms,
      palette: new Uniform(paletteOf(hello.soils)),
      lumpMap: new Uniform(quality === "high" ? lumpTexture(8) : null),
      bounds: new Uniform(new Vector4(...hello.bounds.min, ...hello.bounds.max)),
      viewDistance: new Uniform(hello.viewDistance),
      lakeAreas: new Uniform(hello.lakes.map(({ area }) => new Vector4(...area.min, ...area.max))),
      lakeLevels: new Uniform(hello.lakes.map(({ level }) => level)),
    };
    const defines = { ...paintDefines, LAKES: hello.lakes.length, FINE: quality === "high" };
    this.materials = {
      untouched: groundMaterial(uniforms, defines),
      changed: groundMaterial(uniforms, { ...defines, CHANGED: true }),
      castsShadows: quality === "high",
    };
    for (const lake of lakeSurfaces(hello.lakes, air, defines)) this.lakes.add(lake);
    this.object.add(this.lakes);
    this.tufts = quality === "high" ? new Tufts(mesh, hello, uniforms, defines) : undefined;
    if (this.tufts) this.object.add(this.tufts.object);
  }

  get busy(): boolean {
    return this.paint.busy || this.tufts?.busy === true;
  }

  hear(message: ServerMessage): void {
    if (message.type === "scenery") this.paint.hear(message);
    if (message.type === "state") this.seaLevel = message.sea?.level;
    this.overlays.hear(message);
    if (message.type !== "winter") return;
    this.define("WINTER", message.on);
    // Under its ice, which is at the same level.
    this.lakes.position.z = message.frozen ? -0.1 : 0;
  }

  advance(seconds: number): void {
    const eye = this.surroundings.camera.position;
    this.paint.advance(seconds, eye);
    this.tufts?.advance(seconds, eye);
  }

  apply(update: GroundUpdate): void {
    for (const serial of update.dropped) {
      this.tiles.get(serial)?.dispose();
      this.tiles.delete(serial);
    }
    for (const mesh of this.mesh.apply(update)) {
      let drawn = this.tiles.get(mesh.tile.serial);
      if (!drawn) {
        drawn = new DrawnTile(mesh, this.materials, apronOf(mesh.tile, this.surroundings.hello, this.seaLevel));
        this.tiles.set(mesh.tile.serial, drawn);
        this.object.add(drawn.object);
      }
      drawn.refresh();
    }
    this.tufts?.note(update);
  }

  /** The shader has the overlays' code only while one is shown. */
  setOverlay(overlay: Overlay, shown: boolean): void {
    this.overlays.set(overlay, shown);
    if (this.tufts) this.tufts.object.visible = !this.overlays.isAnyShown;
    this.define("OVERLAID", this.overlays.isAnyShown);
  }

  private define(name: string, isDefined: boolean): void {
    for (const material of [this.materials.untouched, this.materials.changed]) {
      if (Boolean(material.defines?.[name]) === isDefined) continue;
      material.defines = { ...material.defines, [name]: isDefined };
      material.needsUpdate = true;
    }
  }
}
