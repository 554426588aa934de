// Moves sprites and lamps evenly between the server's messages.

import { MathUtils } from "three";

import type { Lamp, Sprite, Visual, Visuals } from "../../environment-messages";
import type { Vec3 } from "../../messages";

/** s over which one step is spread, at most. After a longer wait the thing has stood still, and not been late. */
const longestStep = 2.5;
const [headingAt, opacityAt, textureAt, seedAt] = [6, 7, 12, 13] as const;

interface Step<T> {
  readonly from: T;
  readonly to: T;
  readonly start: number;
  readonly duration: number;
}

function shareOf({ start, duration }: Step<unknown>, now: number): number {
  return duration > 0 ? MathUtils.clamp((now - start) / duration, 0, 1) : 1;
}

function since(step: Step<unknown> | undefined, now: number): number {
  return step ? Math.min(now - step.start, longestStep) : 0;
}

function spritesAt(step: Step<readonly Sprite[]>, now: number): readonly Sprite[] {
  const share = shareOf(step, now);
  if (share === 1) return step.to;
  return step.to.map((to, i) => {
    const from = step.from[i] ?? to;
    // The heading may jump by a turn, and is taken as it comes.
    const mixed = to.map((value, k) =>
      k === headingAt || k >= textureAt ? value : MathUtils.lerp(from[k] ?? 0, value, share),
    );
    return mixed as unknown as Sprite;
  });
}

function lampAt(step: Step<Lamp>, now: number): Lamp {
  const part = (i: 0 | 1 | 2): number => MathUtils.lerp(step.from.at[i], step.to.at[i], shareOf(step, now));
  return { ...step.to, at: [part(0), part(1), part(2)] satisfies Vec3 };
}

/** Each time is in s by the page's clock. What is shown is one message behind. */
export class Tracker {
  private readonly visuals = new Map<string, Step<readonly Sprite[]> & { readonly set: Visual }>();
  private lamps = new Map<string, Step<Lamp>>();

  hear({ set, moved, gone, lamps }: Visuals, now: number): void {
    for (const id of gone) this.visuals.delete(id);
    for (const visual of set) this.head(visual, visual.sprites, now);
    for (const { id, by } of moved) {
      const visual = this.visuals.get(id)?.set;
      const shifted = ([x, y, z, ...rest]: Sprite): Sprite => [x + by[0], y + by[1], z + by[2], ...rest];
      if (visual) this.head(visual, visual.sprites.map(shifted), now);
    }
    const before = this.lamps;
    this.lamps = new Map();
    for (const to of lamps) {
      const last = before.get(to.id);
      this.lamps.set(to.id, { from: last ? lampAt(last, now) : to, to, start: now, duration: since(last, now) });
    }
  }

  /** Of one kind, or of all. */
  spritesAt(now: number, kind?: Visual["kind"]): Sprite[] {
    return [...this.visuals.values()].flatMap((step) => (kind && step.set.kind !== kind ? [] : spritesAt(step, now)));
  }

  lampsAt(now: number): Lamp[] {
    return [...this.lamps.values()].map((step) => lampAt(step, now));
  }

  /** Each sprite goes on from where the one of its seed is shown. A new one fades in. */
  private head(set: Visual, to: readonly Sprite[], now: number): void {
    const last = this.visuals.get(set.id);
    const shown = new Map((last ? spritesAt(last, now) : []).map((sprite) => [sprite[seedAt], sprite]));
    const unseen = (sprite: Sprite): Sprite => sprite.map((v, k) => (k === opacityAt ? 0 : v)) as unknown as Sprite;
    const from = to.map((sprite) => shown.get(sprite[seedAt]) ?? unseen(sprite));
    this.visuals.set(set.id, { set, from, to, start: now, duration: since(last, now) });
  }
}

/** The sprites that may show from an eye that looks along a unit vector, from back to front. */
export function backToFront(sprites: readonly Sprite[], eye: Vec3, forward: Vec3): Sprite[] {
  const seen = sprites.flatMap((sprite) => {
    const [x, y, z] = [sprite[0] - eye[0], sprite[1] - eye[1], sprite[2] - eye[2]];
    const ahead = x * forward[0] + y * forward[1] + z * forward[2];
    return ahead > 0 && sprite[opacityAt] > 0.002 ? [{ sprite, away: x * x + y * y + z * z }] : [];
  });
  return seen.sort((a, b) => b.away - a.away).map(({ sprite }) => sprite);
}
