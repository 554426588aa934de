import {
  type BufferGeometry,
  Camera,
  CustomBlending,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MaxEquation,
  Mesh,
  Scene,
  ShaderMaterial,
  Uniform,
  Vector3,
  WebGLArrayRenderTarget,
  type WebGLRenderer,
} from "three";

import type { Box, Feature, Scenery, Tree, Vec2 } from "../../messages";
import type { Quality } from "../layer";
import { fillsOf, inkOf, shadeOf, strokesOf } from "./paint-strokes";

/** m across each sheet. The widest holds all the scenery that is sent. */
export const sheetWidths = [128, 400, 1250, 3900];
export const paintDefines = { PAINT_RANGE: "3.0" };
/** Radians that the sun moves before the trees' shade is drawn again. */
const sunStep = 0.15;

const vertexShader = /* glsl */ `
uniform vec3 sheet;
uniform float texel;
varying vec2 vAt;
flat varying vec4 vEnds;
flat varying vec2 vPen;
#ifdef STROKES
attribute vec4 ends;
attribute vec2 pen;
#endif

void main() {
#ifdef STROKES
  // An area grows by a texel, so that its edge lies on the outline's smooth slope and not on the fill's steps.
  vPen = vec2(pen.x < 0.0 ? texel : max(pen.x, 0.4 * texel), pen.y);
  vEnds = ends;
  vec2 along = ends.zw == ends.xy ? vec2(1.0, 0.0) : normalize(ends.zw - ends.xy);
  vec2 outwards = along * (2.0 * position.x - 1.0) + vec2(-along.y, along.x) * position.y;
  vAt = mix(ends.xy, ends.zw, position.x) + outwards * (vPen.x + PAINT_RANGE);
#else
  vPen = vec2(0.0, position.z);
  vEnds = vec4(0.0);
  vAt = position.xy;
#endif
  gl_Position = vec4(2.0 * (vAt - sheet.xy) / sheet.z, 0.0, 1.0);
}
`;

const fragmentShader = /* glsl */ `
varying vec2 vAt;
flat varying vec4 vEnds;
flat varying vec2 vPen;

void main() {
  float value = 1.0;
#ifdef STROKES
  vec2 along = vEnds.zw - vEnds.xy, off = vAt - vEnds.xy;
  float away = length(off - along * clamp(dot(off, along) / max(dot(along, along), 1e-6), 0.0, 1.0));
  value = clamp(0.5 + 0.5 * (vPen.x - away) / PAINT_RANGE, 0.0, 1.0);
#endif
  // A tree's shade takes the lower half of the last channel, and a wood's floor the upper.
  if (vPen.y == 3.0) value = min(2.0 * value, 1.0);
  if (vPen.y == 4.0) value = 0.5 * smoothstep(0.2, 0.8, value);
  gl_FragColor = value * vec4(equal(vec4(min(vPen.y, 3.0)), vec4(0.0, 1.0, 2.0, 3.0)));
}
`;

interface Block {
  readonly area: Box<Vec2>;
  readonly features: readonly Feature[];
  readonly trees: readonly Tree[];
  readonly shade: Mesh;
}

function overlaps({ min, max }: Box<Vec2>, { x, y, z: width }: Vector3): boolean {
  return Math.max(min[0] - x, x - max[0], min[1] - y, y - max[1]) < 0.6 * width;
}

/**
 * Roads, water and woods, drawn from above on nested sheets around the eye. A sheet holds the distance to each
 * edge and not a picture, so edges stay crisp however near they are seen.
 */
export class Paint {
  readonly uniforms;
  private readonly target: WebGLArrayRenderTarget;
  /** The middle of each, and its width. */
  private readonly sheets = sheetWidths.map((width) => new Vector3(0, 0, width));
  private readonly stale = new Set(this.sheets);
  private readonly blocks = new Map<string, Block>();
  private readonly scene = new Scene();
  private readonly pen = { sheet: new Uniform(new Vector3()), texel: new Uniform(1) };
  private readonly strokeMaterial = this.material({ STROKES: true });
  private readonly strokes: Mesh = this.add(strokesOf([]), this.strokeMaterial);
  private readonly fills: Mesh = this.add(fillsOf([]), this.material({}));
  private hasNewFeatures = false;
  /** s since the features were last gathered. */
  private rested = Infinity;
  /** Towards the sun for which the trees' shade is drawn. */
  private readonly shadedFor = new Vector3(0, 0, 1);

  constructor(
    private readonly renderer: WebGLRenderer,
    quality: Quality,
    private readonly sunDirection: Vector3,
  ) {
    const side = quality === "high" ? 1536 : 768;
    this.target = new WebGLArrayRenderTarget(side, side, sheetWidths.length, {
      depthBuffer: false,
      generateMipmaps: true,
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      anisotropy: quality === "high" ? 8 : 1,
    });
    this.uniforms = { paintMap: new Uniform(this.target.texture), paintSheets: new Uniform(this.sheets) };
  }

  get busy(): boolean {
    return this.hasNewFeatures || this.stale.size > 0;
  }

  hear({ block, area, features, trees }: Scenery): void {
    const old = this.blocks.get(block);
    old?.shade.removeFromParent().geometry.dispose();
    this.blocks.delete(block);
    if (area) {
      const shade = this.add(shadeOf(trees, this.shadedFor), this.strokeMaterial);
      this.blocks.set(block, {
        area,
        features: features.filter((feature) => inkOf(feature) !== undefined),
        trees,
        shade,
      });
    }
    this.hasNewFeatures = true;
  }

  advance(seconds: number, eye: Vector3): void {
    // Blocks come in bursts, and each would have all the sheets drawn again.
    this.rested += seconds;
    if (this.sunDirection.angleTo(this.shadedFor) > sunStep && this.rested > 1) this.moveShade();
    if (this.hasNewFeatures && this.rested > 0.5) this.gather();
    for (const sheet of this.sheets) {
      if (Math.max(Math.abs(eye.x - sheet.x), Math.abs(eye.y - sheet.y)) < sheet.z / 10) continue;
      // By whole texels of the coarser mipmaps, so that nothing shifts.
      const step = (32 * sheet.z) / this.target.width;
      sheet.set(step * Math.round(eye.x / step), step * Math.round(eye.y / step), sheet.z);
      this.stale.add(sheet);
    }
    if (this.stale.size > 0) this.draw();
  }

  private moveShade(): void {
    this.shadedFor.copy(this.sunDirection);
    for (const { trees, shade } of this.blocks.values()) {
      shade.geometry.dispose();
      shade.geometry = shadeOf(trees, this.shadedFor);
    }
    this.hasNewFeatures = true;
  }

  private gather(): void {
    // A feature is whole in each block that it touches.
    const all = [...this.blocks.values()].flatMap(({ features }) => features);
    const features = [...new Map(all.map((feature) => [feature.id, feature])).values()];
    this.strokes.geometry.dispose();
    this.fills.geometry.dispose();
    this.strokes.geometry = strokesOf(features);
    this.fills.geometry = fillsOf(features);
    for (const sheet of this.sheets) this.stale.add(sheet);
    this.hasNewFeatures = false;
    this.rested = 0;
  }

  private draw(): void {
    const { renderer, target } = this;
    renderer.setClearColor(0, 0);
    renderer.initRenderTarget(target);
    for (const sheet of this.stale) {
      this.stale.delete(sheet);
      // The mipmaps of all the sheets are made together, so once is enough.
      target.texture.generateMipmaps = this.stale.size === 0;
      this.pen.sheet.value.copy(sheet);
      this.pen.texel.value = sheet.z / target.width;
      for (const { area, shade } of this.blocks.values()) shade.visible = overlaps(area, sheet);
      renderer.setRenderTarget(target, this.sheets.indexOf(sheet));
      renderer.render(this.scene, new Camera());
    }
    renderer.setRenderTarget(null);
    renderer.setClearColor(0, 1);
  }

  private material(defines: Record<string, boolean>): ShaderMaterial {
    return new ShaderMaterial({
      vertexShader,
      fragmentShader,
      defines: { ...paintDefines, ...defines },
      uniforms: this.pen,
      blending: CustomBlending,
      blendEquation: MaxEquation,
      side: DoubleSide,
      depthTest: false,
    });
  }

  private add(geometry: BufferGeometry, material: ShaderMaterial): Mesh {
    const mesh = new Mesh(geometry, material);
    mesh.frustumCulled = false;
    this.scene.add(mesh);
    return mesh;
  }
}
