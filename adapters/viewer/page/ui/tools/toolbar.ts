import type { Vector3 } from "three";

import type { Hello, ServerMessage } from "../../messages";
import type { Stage } from "../../scene/stage";
import { find, offer, press, write } from "../dom";
import type { Part, Send } from "../part";
import type { Pointer } from "../pointer";
import { length } from "../units";
import { describeRoute, describeSight } from "./answers";
import { span, type Tool } from "./tools";

/** Turns clicks on the ground into orders, by the tool that is in hand. */
export class Toolbar implements Part {
  private readonly result = find("result", HTMLElement);
  private stage?: Stage;
  private inHand?: string;
  /** The first of two clicks. */
  private from?: Vector3;

  constructor(
    private readonly tools: Readonly<Record<string, Tool>>,
    private readonly pointer: Pointer,
    private readonly send: Send,
  ) {
    for (const name of Object.keys(tools)) {
      find(`${name}-tool`, HTMLButtonElement).addEventListener("click", () => {
        this.take(name === this.inHand ? undefined : name);
      });
    }
    find("put-down", HTMLButtonElement).addEventListener("click", () => {
      if (!this.inHand) this.stage?.marks.clear();
      this.take(this.from && this.inHand);
    });
  }

  private get tool(): Tool | undefined {
    return this.tools[this.inHand ?? ""];
  }

  begin(stage: Stage, hello: Hello): void {
    this.stage = stage;
    const movers = hello.movers.map((name) => [name, name] as const);
    offer(find("route-mover", HTMLSelectElement), movers);
    this.take(undefined);
  }

  hear(message: ServerMessage): void {
    if (message.type === "route") write(this.result, describeRoute(message));
    if (message.type === "sight") write(this.result, describeSight(message));
    // What was ordered may not have been done, and a toast says why.
    if (message.type === "notice" && message.severity === "error") write(this.result, "");
  }

  advance(stage: Stage): void {
    const at = this.tool && this.underPointer();
    stage.marks.setCursor(at, this.from);
    this.prompt(at);
  }

  click(): void {
    const { tool } = this;
    if (!tool) return;
    const at = this.underPointer();
    const fields = document.querySelectorAll<HTMLInputElement>(`#${this.inHand ?? ""}-settings input`);
    const wrong = [...fields].find((field) => !field.validity.valid);
    const { longest = Infinity } = tool;
    if (wrong) {
      write(this.result, `${wrong.title} must be from ${wrong.min} to ${wrong.max}.`);
    } else if (!at) {
      write(this.result, "There is no ground there.");
    } else if (tool.prompts.length === 2 && !this.from) {
      this.from = at;
      write(this.result, "");
    } else if (span(this.from ?? at, at) > longest) {
      write(this.result, `That is too far: the limit is ${length(longest)}.`);
    } else {
      const { message, words } = tool.order(this.from ?? at, at);
      if (message) this.send(message);
      write(this.result, words);
      this.from = undefined;
    }
    this.prompt(at);
  }

  private underPointer(): Vector3 | undefined {
    const ray = this.stage && this.pointer.ray(this.stage.camera);
    return ray && this.stage?.pick(ray);
  }

  private take(chosen: string | undefined): void {
    this.inHand = chosen;
    this.from = undefined;
    for (const name of Object.keys(this.tools)) {
      press(find(`${name}-tool`, HTMLButtonElement), name === chosen);
      document.getElementById(`${name}-settings`)?.toggleAttribute("hidden", name !== chosen);
    }
    find("in-hand", HTMLElement).hidden = chosen === undefined;
    find("view", HTMLElement).classList.toggle("aiming", chosen !== undefined);
    write(this.result, "");
    this.prompt();
  }

  private prompt(at?: Vector3): void {
    write(find("prompt", HTMLElement), this.tool?.prompts[this.from ? 1 : 0] ?? "");
    write(find("span", HTMLElement), this.from && at ? length(span(this.from, at)) : "");
  }
}
