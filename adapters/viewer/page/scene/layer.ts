// What the parts of the picture know of each other. The scene is in the server's axes, with z up.

import type { Object3D, PerspectiveCamera, Ray, Vector3 } from "three";

import type { Hello, ServerMessage } from "../messages";
import type { Air } from "./sky/air";
import type { Season } from "./winter/season";

/** Low is for software rendering: no anti-aliasing, smaller shadows, and less in the distance. */
export type Quality = "low" | "high";

export type Overlay = "wireframe" | "cells" | "change" | "costs";

/** The ground as the page draws it. */
export interface DrawnGround {
  /** Undefined where there is no triangle. */
  heightAt(x: number, y: number): number | undefined;
  /** The same, less any snow and ice. */
  soilAt(x: number, y: number): number | undefined;
  pick(ray: Ray): Vector3 | undefined;
}

export interface Surroundings {
  readonly hello: Hello;
  readonly quality: Quality;
  readonly camera: PerspectiveCamera;
  readonly ground: DrawnGround;
  readonly season: Season;
  readonly air: Air;
}

/** One module of the picture, such as the trees or the vehicles. Each hears every message. */
export interface Layer {
  readonly object: Object3D;
  /** It has still to build some of what it was sent. */
  readonly busy?: boolean;
  hear?(message: ServerMessage): void;
  /** Comes before each frame, with the s since the last. */
  advance?(seconds: number): void;
}
