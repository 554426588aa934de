import { Group, Vector3 } from "three";

import type { Route, ServerMessage, Sight, Vec3 } from "../../messages";
import type { Layer, Surroundings } from "../layer";
import { tinted } from "../shapes/mesher";
import { between } from "../shapes/plan";
import { Blasts } from "./blasts";
import { Mark } from "./mark";
import { Pen } from "./pen";

const white = tinted(0xffffff);
const yellow = tinted(0xffd23c);
const blue = tinted(0x2f9dff);
const green = tinted(0x3ce060);
const red = tinted(0xff3428);
const grey = tinted(0xb8bcc2);

const redrawInterval = 0.25; // s, since the ground may change under a mark.

function drawCursor(pen: Pen, at: Vec3 | undefined, from: Vec3 | undefined): void {
  if (at) pen.ring(at, 22 * pen.dot(at, 0.03), white);
  if (from) pen.pin(pen.onGround(from), yellow);
  if (at && from) pen.ribbon([from, at], 0.15, yellow);
}

function drawRoute(pen: Pen, { points, outcome, cut }: Route): void {
  const [start, end] = [points[0], points.at(-1)];
  pen.ribbon(points, 0.45, outcome === "found" ? blue : grey);
  if (start) pen.pin(pen.onGround(start), white);
  if (end) pen.pin(pen.onGround(end), outcome === "found" ? blue : grey);
  if (!cut) return;
  const at = pen.onGround(cut);
  pen.ring(at, 18 * pen.dot(at, 0.08), red);
  pen.cross([at[0], at[1], at[2] + 20 * pen.dot(at, 0.04)], red);
}

function drawSight(pen: Pen, { from, to, visibility, distance }: Sight): void {
  const isBlocked = visibility === "behind_ground" || visibility === "behind_feature";
  const length = new Vector3(...from).distanceTo(new Vector3(...to));
  const seen = visibility === "clear" ? to : between(from, to, Math.min(distance / (length || 1), 1));
  const beyond = isBlocked ? red : grey;
  pen.ray(from, seen, green);
  if (visibility !== "clear") pen.ray(seen, to, beyond);
  if (isBlocked) pen.cross(seen, red);
  for (const end of [from, to]) pen.ray(pen.onGround(end), end, white);
  pen.bead(from, white);
  pen.bead(to, visibility === "clear" ? green : beyond);
}

/** What the user points at and has asked about, and the flashes of explosions. */
export class MarkLayer implements Layer {
  readonly object = new Group();
  readonly busy: boolean = false;
  private readonly cursor = new Mark();
  private readonly answers = new Mark();
  private readonly blasts: Blasts;
  private pointed: readonly [Vec3 | undefined, Vec3 | undefined] = [undefined, undefined];
  private route: Route | undefined;
  private sight: Sight | undefined;
  private readonly drawnFrom = new Vector3();
  private sinceDrawn = 0;

  constructor(private readonly surroundings: Surroundings) {
    this.blasts = new Blasts(surroundings);
    this.object.add(this.cursor, this.answers, this.blasts.object);
  }

  /** With `from`, a band joins the two. */
  setCursor(at: Vector3 | undefined, from?: Vector3): void {
    this.pointed = [at?.toArray(), from?.toArray()];
  }

  /** Removes the route and the line of sight. */
  clear(): void {
    this.route = this.sight = undefined;
    this.sinceDrawn = Infinity;
  }

  hear(message: ServerMessage): void {
    if (message.type === "flash") this.blasts.add(message);
    if (message.type === "route") this.route = message;
    if (message.type === "sight") this.sight = message;
    if (message.type === "route" || message.type === "sight") this.sinceDrawn = Infinity;
  }

  advance(seconds: number): void {
    this.blasts.advance();
    this.redraw(this.cursor, (pen) => {
      drawCursor(pen, ...this.pointed);
    });
    const eye = this.surroundings.camera.position;
    this.sinceDrawn += seconds;
    // A long route has thousands of points, so it is not drawn anew in every frame.
    const isCheap = (this.route?.points.length ?? 0) < 200;
    if (this.sinceDrawn < redrawInterval && (!isCheap || this.drawnFrom.equals(eye))) return;
    this.sinceDrawn = 0;
    this.drawnFrom.copy(eye);
    this.redraw(this.answers, (pen) => {
      if (this.route) drawRoute(pen, this.route);
      if (this.sight) drawSight(pen, this.sight);
    });
  }

  private redraw(mark: Mark, draw: (pen: Pen) => void): void {
    const pen = new Pen(this.surroundings);
    draw(pen);
    mark.show(pen.vertices > 0 ? pen.geometry() : undefined);
  }
}
