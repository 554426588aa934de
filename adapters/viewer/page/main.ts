// Puts the page together.

import { App } from "./ui/app";
import { BudgetSliders } from "./ui/budgets";
import { Cameras } from "./ui/cameras/cameras";
import { find } from "./ui/dom";
import { Driver } from "./ui/driver";
import { Figures } from "./ui/figures";
import { Garage } from "./ui/garage";
import { Gauges } from "./ui/gauges";
import type { Handle } from "./ui/handle";
import { Hud } from "./ui/hud";
import { Keyboard } from "./ui/keyboard";
import { readOptions } from "./ui/options";
import { Overlays } from "./ui/overlays";
import { Pointer } from "./ui/pointer";
import { SeaControls } from "./ui/sea";
import { Timeline } from "./ui/timeline";
import { Toasts } from "./ui/toasts";
import { Toolbar } from "./ui/tools/toolbar";
import { makeTools } from "./ui/tools/tools";
import { WeatherControls } from "./ui/weather";
import { WinterControls } from "./ui/winter";

const options = readOptions(location.search);
const app = new App();
const { connection, send } = app;

const keyboard = new Keyboard();
const pointer = new Pointer(find("view", HTMLElement));
const garage = new Garage();
const cameras = new Cameras(keyboard, garage, connection, options.viewpoint);
const toolbar = new Toolbar(makeTools(garage), pointer, send);
const toasts = new Toasts();
pointer.listen({
  drag: cameras.drag.bind(cameras),
  zoom: cameras.zoom.bind(cameras),
  click: toolbar.click.bind(toolbar),
});
for (const complaint of options.complaints) toasts.show("warning", complaint);

app.start(
  [
    new Hud(options.hud, toasts),
    garage,
    cameras,
    new Driver(keyboard, garage, cameras, send),
    new Gauges(garage),
    toolbar,
    new Timeline(send),
    new WeatherControls(send),
    new WinterControls(send),
    new SeaControls(send),
    new Overlays(send),
    new BudgetSliders(send),
    new Figures(connection),
    toasts,
  ],
  options.quality,
);

let lastFrame = performance.now();
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  if (!cameras.isPlaced || now - lastFrame < 1000 / options.fps) return;
  const seconds = (now - lastFrame) / 1000;
  lastFrame = now;
  app.frame(seconds);
});

window.dtc = {
  get settled() {
    return app.screen?.settled ?? false;
  },
  get stage() {
    return app.screen?.stage;
  },
  get state() {
    return app.state;
  },
  lookFrom(viewpoint) {
    if (app.screen) app.screen.settled = false;
    return cameras.lookFrom(viewpoint);
  },
  probe: (at, sea) => connection.probe(at, sea),
  send,
} satisfies Handle;
