import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";

import { launch } from "./harness/browser";
import { eventually } from "./harness/eventually";
import { around, assertAgrees, assertWithin, lowest, sinksBelow } from "./harness/ground";
import { dtcsim, flat, Server } from "./harness/server";
import { story } from "./harness/session";
import { Tab } from "./harness/tab";

const markup = `${flat}soil = "<i>mud</i>"
[[soil]]
name = "<i>mud</i>"
like = "lean-clay"
[[model]]
name = "<img src=x>"
like = "car"
[[vehicle]]
model = "<img src=x>"
at = [0, 30]
[[explosion]]
at = [10, 30]
tnt = 20.0
`;

async function assertShowsCrater(tab: Tab): Promise<void> {
  await tab.settle();
  assert.ok(await tab.page.getByRole("alert").isHidden());
  await sinksBelow(tab, [10, 30], -0.2);
  assertWithin(lowest(await assertAgrees(tab, around([10, 30], 3))), -2, -0.2, "the crater");
}

async function freePort(): Promise<string> {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  await once(socket.close(), "close");
  return String(port);
}

story(
  "Troubles",
  () => new Server(markup, "<img src=y>.toml"),
  (test) => {
    test("names that are markup are shown as text", async (tab) => {
      await tab.says("#title", /^<img src=y>\.toml$/);
      await tab.says("#readings", /<i>mud<\/i>/);
      await tab.says("#others", /<img src=x>/);
      await tab.page.evaluate(() => {
        window.dtc.send({ type: "recover", vehicle: "<i>ghost</i>" });
      });
      await tab.says("#toasts", /no vehicle '<i>ghost<\/i>'/);
      assert.equal(await tab.page.locator("img, i").count(), 0);
    });

    test("a scripted vehicle can be followed", async (tab) => {
      await tab.page.getByRole("combobox", { name: "Follow" }).selectOption({ index: 1 });
      await tab.page.locator("#gauges").waitFor({ state: "hidden" });
      await eventually(async () => {
        const { x, y } = await tab.camera();
        assertWithin(x, -30, -10, "the x of a camera behind a car that faces east");
        assertWithin(y, 29, 31, "its y");
      });
    });

    test("a lost WebGL context says so, and a button brings the picture back", async (tab) => {
      await tab.page.evaluate(() => {
        document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
      });
      await tab.says("#banner", /WebGL context lost/);
      await tab.button("Try again").click();
      await assertShowsCrater(tab);
    });

    test("a lost connection says why, and comes back by itself", async (tab, session) => {
      await session.server.stop();
      await tab.page.waitForEvent("console", (message) => message.text().includes("WebSocket connection"));
      await tab.says("#banner", /Connection lost[^]*The server says: the server has stopped/);
      await session.server.start();
      await assertShowsCrater(tab);
      // Chromium itself logs each try that fails.
      session.errors = session.errors.filter((error) => !/^WebSocket connection to .* failed/.test(error));
    });

    test("the quality can be changed, and the address keeps it", async (tab) => {
      const isSmooth = (): Promise<boolean | undefined> =>
        tab.page.evaluate(
          () => document.querySelector("canvas")?.getContext("webgl2")?.getContextAttributes()?.antialias,
        );
      assert.equal(await isSmooth(), false);
      await tab.unfold("Budgets");
      await tab.page.getByRole("combobox", { name: "quality" }).selectOption("high");
      await eventually(async () => {
        assert.equal(await isSmooth(), true);
      });
      assert.match(tab.page.url(), /quality=high/);
      await tab.page.goto("about:blank");
    });

    test("a browser without WebGL says so", async (_tab, { server }) => {
      const browser = await launch("--disable-3d-apis");
      try {
        const tab = new Tab(await browser.newPage());
        await tab.page.goto(server.url);
        await tab.says("#banner", /No WebGL[^]*needs WebGL 2/);
      } finally {
        await browser.close();
      }
    });

    test("a stealth shows a peer's crater, and hides what it may not do", async (tab) => {
      const port = await freePort();
      const stealth = new Server(markup, "stealth.toml", ["--udp", port]);
      const network = ["--udp-serve", port, "--stay", "inf", "--name", "<i>peer</i>"];
      const run = ["run", stealth.scenario, "--out", "out", ...network];
      const peer = spawn(dtcsim(), run, { cwd: stealth.folder, stdio: "ignore" });
      try {
        await stealth.start();
        await tab.page.goto(`${stealth.url}?fps=2&eye=nowhere`);
        await tab.says("#toasts", /eye must be x,y,z/);
        await assertShowsCrater(tab);
        await tab.says("#stealth", new RegExp(`A stealth on .*${port}`));
        await tab.unfold("Figures");
        await tab.says("#figures", /Peers\s+1\s+<i>peer<\/i>/);
        for (const name of ["Blast", "Trench", "Place", "Recover", "Pause", "Reset"]) {
          assert.ok(await tab.button(name).isHidden(), name);
        }
        await tab.page.keyboard.press("KeyB");
        assert.ok(await tab.page.locator("#in-hand").isHidden());
        assert.ok(await tab.button("Route").isVisible());
      } finally {
        await tab.page.goto("about:blank");
        if (peer.kill("SIGKILL")) await once(peer, "exit");
        await stealth.remove();
      }
    });
  },
);
