import {
  ACESFilmicToneMapping,
  BasicShadowMap,
  PCFShadowMap,
  PerspectiveCamera,
  type Ray,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from "three";

import type { GroundUpdate } from "../ground-update";
import type { Hello, ServerMessage } from "../messages";
import { GroundLayer } from "./ground/ground-layer";
import { GroundMesh } from "./ground/ground-mesh";
import type { Layer, Overlay, Quality } from "./layer";
import { MarkLayer } from "./marks/mark-layer";
import { SceneryLayer } from "./scenery/scenery-layer";
import { SeaLayer } from "./sea/sea-layer";
import { Air } from "./sky/air";
import { SkyLayer } from "./sky/sky-layer";
import { VehicleLayer } from "./vehicles/vehicle-layer";
import { WeatherLayer } from "./weather/weather-layer";
import { Season } from "./winter/season";
import { WinterLayer } from "./winter/winter-layer";

export interface Figures {
  groundTriangles: number;
  changedTriangles: number;
  /** In the last frame, with those for shadows. */
  drawnTriangles: number;
  drawCalls: number;
}

/** A dense screen is drawn more finely than its CSS pixels only up to this many, for integrated graphics. */
const mostPixels = 2.5e6;

/** The whole picture: it hands the server's messages to the layers, and draws them. */
export class Stage {
  /** The user places and turns it. The stage sets its aspect, near and far. */
  readonly camera = new PerspectiveCamera(50, 1, 0.3, 12000);
  readonly ground = new GroundMesh();
  readonly air: Air;
  readonly vehicles: VehicleLayer;
  readonly marks: MarkLayer;
  readonly weather: WeatherLayer;
  readonly winter: WinterLayer;
  readonly sea: SeaLayer;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly groundLayer: GroundLayer;
  private readonly layers: readonly Layer[];

  /** Throws if there is no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    hello: Hello,
    private readonly quality: Quality,
  ) {
    const context = canvas.getContext("webgl2", { antialias: quality === "high", alpha: false });
    if (!context) throw new Error("This browser has no WebGL 2.");
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.toneMappingExposure = 1;
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.type = quality === "high" ? PCFShadowMap : BasicShadowMap;
    this.camera.up.set(0, 0, 1);

    const air = (this.air = new Air(quality, hello.latitude));
    const surroundings = { hello, quality, camera: this.camera, ground: this.ground, season: new Season(), air };
    const sky = new SkyLayer(surroundings, this.renderer, this.scene);
    this.groundLayer = new GroundLayer(surroundings, this.ground, this.renderer);
    this.vehicles = new VehicleLayer(surroundings);
    this.marks = new MarkLayer(surroundings);
    this.weather = new WeatherLayer(surroundings);
    this.winter = new WinterLayer(surroundings);
    this.sea = new SeaLayer(surroundings);
    const scenery = new SceneryLayer(surroundings);
    this.layers = [this.weather, this.winter, this.sea, sky, this.groundLayer, scenery, this.vehicles, this.marks];
    this.scene.add(...this.layers.map((layer) => layer.object));
  }

  /** Some layer has still to build what it was sent. */
  get busy(): boolean {
    return this.layers.some((layer) => layer.busy);
  }

  hear(message: ServerMessage): void {
    for (const layer of this.layers) layer.hear?.(message);
  }

  apply(update: GroundUpdate): void {
    this.groundLayer.apply(update);
  }

  /** The ground that a ray meets, or the sea if that comes first. */
  pick(ray: Ray): Vector3 | undefined {
    const [ground, sea] = [this.ground.pick(ray), this.sea.pick(ray)];
    return ground && sea && sea.z > ground.z ? sea : ground;
  }

  setOverlay(overlay: Overlay, shown: boolean): void {
    this.groundLayer.setOverlay(overlay, shown);
  }

  /** Takes the s since the last frame. */
  draw(seconds: number): void {
    this.fit();
    for (const layer of this.layers) layer.advance?.(seconds);
    this.renderer.render(this.scene, this.camera);
  }

  figures(): Figures {
    const { triangles, changed } = this.ground.count();
    const drawn = this.renderer.info.render;
    return {
      groundTriangles: triangles,
      changedTriangles: changed,
      drawnTriangles: drawn.triangles,
      drawCalls: drawn.calls,
    };
  }

  /** Giving up the context frees all that the layers have on the graphics card. */
  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private fit(): void {
    const { camera, canvas, renderer } = this;
    const affordable = this.quality === "high" ? Math.sqrt(mostPixels / (canvas.clientWidth * canvas.clientHeight)) : 1;
    const ratio = Math.min(window.devicePixelRatio, Math.max(affordable, 1));
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight)
      .multiplyScalar(ratio)
      .round()
      .clampScalar(1, 8192);
    if (!size.equals(renderer.getSize(new Vector2()))) renderer.setSize(size.x, size.y, false);
    camera.aspect = size.x / size.y;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
