import { type GroundUpdate, readGroundUpdate } from "../ground-update";
import type { Heights, PageMessage, ServerMessage, Vec2 } from "../messages";
import { isSeaFrame, readSeaFrame, type SeaFrame } from "../sea-frame";

export interface Listener {
  hear(message: ServerMessage): void;
  apply(update: GroundUpdate): void;
  applySea(frame: SeaFrame): void;
  /** Another try follows by itself. */
  lost(reason: string): void;
}

/** ms before the first try after a loss, and between the later ones. */
const firstDelay = 1000;
const longestDelay = 4000;

/** The WebSocket to the server. It works from events alone, so a hidden tab, which gets no frames, keeps up. */
export class Connection {
  bytesReceived = 0;
  private socket?: WebSocket;
  private retry?: number;
  private delay = firstDelay;
  private probes = 0;
  private readonly answers = new Map<number, (heights: Heights["heights"]) => void>();

  constructor(private readonly listener: Listener) {}

  /** Starts afresh: the server says hello, and sends all the ground again. */
  open(): void {
    this.close();
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.receive(data);
    };
    socket.onclose = ({ reason }) => {
      this.close();
      this.retry = window.setTimeout(() => {
        this.open();
      }, this.delay);
      this.delay = Math.min(2 * this.delay, longestDelay);
      this.listener.lost(reason);
    };
    this.socket = socket;
  }

  close(): void {
    window.clearTimeout(this.retry);
    for (const answer of this.answers.values()) answer([]);
    this.answers.clear();
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  /** Does nothing while the connection is lost. */
  send(message: PageMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** The core's own heights, with null for a void. There are none if the connection is lost first. */
  probe(at: readonly Vec2[], sea = false): Promise<Heights["heights"]> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve([]);
    const id = ++this.probes;
    this.send({ type: "probe", id, at, sea });
    return new Promise((resolve) => this.answers.set(id, resolve));
  }

  private receive(data: string | ArrayBuffer): void {
    if (typeof data !== "string") {
      this.bytesReceived += data.byteLength;
      if (isSeaFrame(data)) {
        this.listener.applySea(readSeaFrame(data));
      } else {
        this.listener.apply(readGroundUpdate(data));
        this.send({ type: "applied" });
      }
      return;
    }
    this.bytesReceived += data.length;
    const message = JSON.parse(data) as ServerMessage;
    if (message.type === "mail") this.delay = firstDelay;
    if (message.type === "heights") {
      this.answers.get(message.id)?.(message.heights);
      this.answers.delete(message.id);
    }
    this.listener.hear(message);
  }
}
