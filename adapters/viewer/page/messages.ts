// What the server and a page say to each other over the WebSocket at /socket. Each text message is one JSON
// object. ground-update.ts and sea-frame.ts have the binary ones. Units are SI; x is east, y north and z up; angles are
// radians counter-clockwise from east; colours are sRGB from 0 to 1. A body's axes are x forward, y left, z up.

import type { EnvironmentRequest, Sky, Visuals } from "./environment-messages";

export type Vec2 = readonly [number, number];
export type Vec3 = readonly [number, number, number];
/** x, y, z, w */
export type Quaternion = readonly [number, number, number, number];
export type Colour = readonly [number, number, number];
export interface Box<V> {
  readonly min: V;
  readonly max: V;
}

export interface Soil {
  readonly name: string;
  /** 0 sand, 1 loam, 2 clay, 3 gravel, 4 rock, 5 pavement, 6 snow; a scenario's own soil may have any. */
  readonly material: number;
  readonly colour: Colour;
}

/** Its origin is on the ground, amid its wheels or tracks. A boat's is its centre of mass. */
export interface VehicleModel {
  /** "truck", "car", "tank", "dozer", "excavator", "boat", or a scenario's own. */
  readonly name: string;
  /** Between the middles of the two sides. At zero, an axle has one wheel. */
  readonly gauge: number;
  /** `axles` has the x of each. The first steers. */
  readonly wheels?: { readonly axles: readonly number[]; readonly radius: number; readonly width: number };
  readonly tracks?: { readonly length: number; readonly width: number };
  /** A boat's, whose gauge is its beam. */
  readonly hull?: { readonly length: number; readonly height: number };
  readonly blade?: { readonly width: number; readonly height: number };
  readonly bucket?: { readonly width: number; readonly reach: number };
  /** A rough body, for a model that the page does not know by name. */
  readonly body: readonly (Box<Vec3> & { readonly colour: Colour })[];
}

/** The first message on each connection. */
export interface Hello {
  readonly type: "hello";
  readonly title: string;
  /** By their ids. */
  readonly soils: readonly Soil[];
  readonly models: readonly VehicleModel[];
  /** For routes and the cost map. */
  readonly movers: readonly string[];
  /** The names of the sources of smoke, and of the flares. */
  readonly smokes: readonly string[];
  readonly flares: readonly string[];
  /** Of the origin: degrees north and east. */
  readonly latitude: number;
  readonly longitude: number;
  readonly bounds: Box<Vec2>;
  /** On the ground, where there is most to see. */
  readonly start: Vec3;
  /** Tiles reach at least this far from the eye, or to the bounds. */
  readonly viewDistance: number;
  /** Cell (x, y) starts at (x, y) times this. */
  readonly cellSize: number;
  /** Water covers the ground in the area that is below its level. */
  readonly lakes: readonly { readonly area: Box<Vec2>; readonly level: number }[];
  /** Where the exercise is, if the server only watches one. It then refuses whatever would change the world. */
  readonly stealth?: string;
}

export interface Vehicle {
  readonly id: string;
  readonly name: string;
  /** Its place in `Hello.models`. */
  readonly model: number;
  readonly position: Vec3;
  readonly orientation: Quaternion;
  /** The centres in the world: axle by axle, left before right. Without them, the wheels are as modelled. */
  readonly wheels?: readonly Vec3[];
  readonly steer: number;
  /** How far the left and the right rims or belts have run. */
  readonly travel: Vec2;
  /** In the world: the middle of the blade's cutting edge, or of the bucket's lip. */
  readonly tool?: Vec3;
  /** Only a vehicle that a page can drive has these. */
  readonly figures?: {
    readonly speed: number;
    /** Of the ground on its wheels or tracks, in its own axes. */
    readonly force: Vec3;
    /** From -1 to 1, and the mean of those that touch. */
    readonly slip: number;
    readonly sinkage: number;
    readonly soil: number;
    /** A dozer's: the height that is set for its edge, the force against it, and the kg that it pushes. */
    readonly blade?: { readonly height: number; readonly force: number; readonly carried: number };
    /** Something is in its way. */
    readonly blocked: boolean;
    /** m of snow that it drives in. */
    readonly snow: number;
    /** A boat's: m of water there. Its force is the water's, its sinkage its draught, and it is blocked when aground. */
    readonly water?: number;
  };
}

/** Snow that a wheel, a track or a blade has thrown up since the last state. */
export interface Plume {
  readonly at: Vec3;
  readonly velocity: Vec3;
  /** kg/s */
  readonly rate: number;
}

export interface Sea {
  readonly level: number;
  /** The significant height of its first swell. */
  readonly swell: number;
  readonly spectrum: "pierson-moskowitz" | "jonswap" | "measured";
  /** It has a measured spectrum to choose. */
  readonly isMeasured: boolean;
  readonly frozen: boolean;
  /** Of the open sea, now: the significant height, the peak's period, and the WMO's sea state. */
  readonly height: number;
  readonly period: number;
  readonly code: number;
}

/** About thirty times a second. A page that is slow misses some. */
export interface State {
  readonly type: "state";
  readonly time: number;
  readonly paused: boolean;
  readonly vehicles: readonly Vehicle[];
  readonly plumes: readonly Plume[];
  readonly sea: Sea | null;
  /** s that a step of the simulation takes: the mean and the longest of the last second's. */
  readonly stepTime: Vec2;
  readonly steps: number;
  /** Above zero while explosions, earthworks and slumping go on. */
  readonly pendingWork: number;
  /** The times that `Scrub` takes. `at` is there while an earlier one is shown. */
  readonly journal: { readonly first: number; readonly last: number; readonly at?: number };
  readonly tabs: number;
  readonly peers: readonly { readonly name: string; readonly agreement: string }[];
  /** Bytes that the core has sent to its peers. */
  readonly bytesSent: number;
}

/** Of this page's own view. A triangle limit of null is none. */
export interface Budgets {
  readonly maxError: number;
  readonly errorPerDistance: number;
  readonly maxTriangles: number | null;
  readonly maxTime: number;
}

/** About this page's own view, whenever any of it changes. */
export interface Mail {
  readonly type: "mail";
  readonly budgets: Budgets;
  /** The cells whose flags were up at the last pick-up. */
  readonly flags: readonly Vec2[];
  /** Of the last pick-up: the error that it reached, the triangles beyond the tiles' own, and its s. */
  readonly error: number;
  readonly triangles: number;
  readonly time: number;
  /** The page has been sent every tile, change and block of scenery for the eye of this number. */
  readonly settled: number | null;
}

/** All within half of `width` of a place, from the ground up to `height`. */
export interface Opening {
  readonly at: Vec2;
  readonly width: number;
  readonly height: number;
}

export interface Feature {
  readonly id: string;
  readonly kind: "road" | "building" | "wood" | "water" | "obstacle";
  readonly form: "point" | "line" | "area";
  /** On the undisturbed ground. A line that stands up has a point every few metres. */
  readonly points: readonly Vec3[];
  readonly holes: readonly (readonly Vec3[])[];
  readonly width: number;
  readonly height: number;
  readonly paved: boolean;
  readonly bridge: boolean;
  /** A building is then rubble, a tenth as high, and anything else is gone. */
  readonly destroyed: boolean;
  readonly entrances: readonly Opening[];
  readonly breaches: readonly Opening[];
}

/** The foot's x, y and z; the height; the crown's width; 1 for a conifer; and, if it lies, towards where. */
export type Tree = readonly [number, number, number, number, number, 0 | 1, number?];

/**
 * Replaces all of one square block. Without `area`, the block is dropped. A building or an obstacle is in one
 * block; a road, water or a wood is whole in each that it touches. `trees` has those of the woods too.
 */
export interface Scenery {
  readonly type: "scenery";
  readonly block: string;
  readonly area?: Box<Vec2>;
  readonly features: readonly Feature[];
  readonly trees: readonly Tree[];
}

/** Of the time that is shown. It comes before the first tiles, and before those of each new winter or summer. */
export interface Winter {
  readonly type: "winter";
  /** There are rules for snow. The tiles are then the snow's surface. */
  readonly on: boolean;
  readonly season: "summer" | "autumn" | "winter" | "spring";
  /** On open, level ground. */
  readonly depth: number;
  /** Lakes may have ice. */
  readonly frozen: boolean;
  /** The snow on trees, from 0 to 1. */
  readonly canopy: number;
  /** Which roads, outside the rules' regions. */
  readonly ploughed: "none" | "paved" | "all";
}

/** A charge has gone off, for any page's or the scenario's reason. */
export interface Flash {
  readonly type: "flash";
  readonly at: Vec3;
  readonly tnt: number;
}

/** Answers `PlanRoute`, and comes again with `cut` and the new way when that one has been closed. */
export interface Route {
  readonly type: "route";
  readonly outcome: "found" | "unreachable" | "start_blocked" | "goal_blocked" | "gave_up" | "pending";
  /** On the ground, a few metres apart. */
  readonly points: readonly Vec3[];
  readonly length: number;
  readonly seconds: number;
  readonly cut?: Vec3;
}

export interface Sight {
  readonly type: "sight";
  readonly from: Vec3;
  readonly to: Vec3;
  readonly visibility: "clear" | "behind_ground" | "behind_feature" | "pending" | "no_ground";
  /** Along the line to what blocks it, or to its end. */
  readonly distance: number;
  /** Through foliage, haze, cloud, smoke and dust. */
  readonly transmittance: number;
}

/** The cost map around the eye, while one is asked for. */
export interface Costs {
  readonly type: "costs";
  /** The nodes stand in the middles of squares that tile it. */
  readonly area: Box<Vec2>;
  readonly columns: number;
  readonly rows: number;
  /** Rows from south to north: the speed as a percentage of the mover's on a road. No-go is 0, unknown -1. */
  readonly speeds: readonly number[];
}

/** Answers `Probe`, from the core itself, with the heights of snow, ice or soil, whichever shows. Null is a void. */
export interface Heights {
  readonly type: "heights";
  readonly id: number;
  readonly heights: readonly (number | null)[];
}

export interface Notice {
  readonly type: "notice";
  readonly severity: "note" | "warning" | "error";
  readonly text: string;
}

export type ServerMessage =
  Hello | State | Mail | Scenery | Winter | Sky | Visuals | Flash | Route | Sight | Costs | Heights | Notice;

/** The camera's place. No ground comes before the first. Send it when it has moved, with a rising number. */
export interface Eye {
  readonly type: "eye";
  readonly at: Vec3;
  readonly number: number;
}

/** One for each update of the ground, once it is applied. The server is never more than two ahead. */
export interface Applied {
  readonly type: "applied";
}

/** Each from -1 to 1: forward, left and up. It holds until the next, or until the page goes. */
export interface Drive {
  readonly type: "drive";
  readonly vehicle: string;
  readonly throttle: number;
  readonly steer: number;
  readonly blade: number;
}

/** Sets a vehicle upright where it is, or at another place. */
export interface Recover {
  readonly type: "recover";
  readonly vehicle: string;
  readonly at?: Vec2;
}

export interface Blast {
  readonly type: "blast";
  readonly at: Vec2;
  /** kg, up to 2,000. */
  readonly tnt: number;
}

/** Up to 200 m long, 10 m wide and 5 m deep. */
export interface DigTrench {
  readonly type: "trench";
  readonly from: Vec2;
  readonly to: Vec2;
  readonly width: number;
  readonly depth: number;
}

/** Up to 10 km. It takes the place of this page's last. */
export interface PlanRoute {
  readonly type: "route";
  readonly from: Vec2;
  readonly to: Vec2;
  readonly mover: string;
}

/** Each z is a height above the ground. */
export interface TestSight {
  readonly type: "sight";
  readonly from: Vec3;
  readonly to: Vec3;
}

export interface ShowCosts {
  readonly type: "costs";
  readonly mover: string | null;
}

export interface SetBudgets extends Budgets {
  readonly type: "budgets";
}

/** To go on also ends a `Scrub`. */
export interface Pause {
  readonly type: "pause";
  readonly paused: boolean;
}

/** Pauses, and shows every page the ground of an earlier time; with null, the present one. */
export interface Scrub {
  readonly type: "scrub";
  readonly time: number | null;
}

/** A notice says where it went. */
export interface Save {
  readonly type: "save";
}

export interface Reset {
  readonly type: "reset";
}

/** A winter that is turned on has the rules of the last one. What is left out stays as it is. */
export interface SetWinter {
  readonly type: "winter";
  readonly on: boolean;
  /** Up to 2 m. */
  readonly depth?: number;
}

/** It is refused if there is no sea. What is left out stays as it is. A swell may be up to 15 m high. */
export interface SetSea extends Partial<Pick<Sea, "level" | "swell" | "spectrum" | "frozen">> {
  readonly type: "sea";
}

/** Asks for one mesh of the sea, all round an eye. Up to 15 come in a second, each for the latest request. */
export interface SeaView {
  readonly type: "seaView";
  readonly at: Vec3;
  /** Each from 8 to 256. */
  readonly columns: number;
  readonly rows: number;
}

/** Up to 1,000 places. */
export interface Probe {
  readonly type: "probe";
  readonly id: number;
  readonly at: readonly Vec2[];
  /** Asks for the heights of the sea's surface instead. */
  readonly sea?: boolean;
}

/** One that makes no sense, or is refused, gets a notice. One over 64 KB ends the connection. */
export type PageMessage =
  | Eye
  | Applied
  | Drive
  | Recover
  | Blast
  | DigTrench
  | PlanRoute
  | TestSight
  | ShowCosts
  | SetBudgets
  | Pause
  | Scrub
  | Save
  | Reset
  | SetWinter
  | SetSea
  | SeaView
  | EnvironmentRequest
  | Probe;
