import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";

import type { Browser } from "playwright-core";

import { launch } from "./browser";
import { patience } from "./eventually";
import type { Server } from "./server";
import { fitShutter } from "./shutter";
import { Tab } from "./tab";

/** A server, a browser, and a first tab. */
export class Session {
  /** What any of its pages has logged as an error, or thrown. */
  errors: string[] = [];
  tab!: Tab;
  private browser?: Browser;

  constructor(readonly server: Server) {}

  async start(): Promise<void> {
    [this.browser] = await Promise.all([launch(), this.server.start()]);
    this.tab = await this.open();
  }

  /** Few and small frames leave a machine without a graphics card some time for the simulation. */
  async open(query = "", server = this.server): Promise<Tab> {
    assert.ok(this.browser);
    const page = await this.browser.newPage({ viewport: { width: 640, height: 360 }, deviceScaleFactor: 0.5 });
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error") this.errors.push(message.text());
    });
    await page.addInitScript(fitShutter);
    await page.goto(`${server.url}?fps=2${query}`);
    const tab = new Tab(page);
    await tab.settle();
    return tab;
  }

  /** Has the first tab fill the pixels of a frame, if it shows the world. */
  async expose(): Promise<void> {
    await this.tab.page.evaluate(() => {
      if ("dtc" in window) window.expose();
    });
  }

  async end(): Promise<void> {
    await this.browser?.close();
    await this.server.remove();
  }
}

type Test = (name: string, body: (tab: Tab, session: Session) => Promise<void>) => void;

/** Tests that follow each other in one world. Each fails if a console holds an error. */
export function story(name: string, makeServer: () => Server, tests: (test: Test) => void): void {
  void describe(name, () => {
    let session: Session;
    before(() => (session = new Session(makeServer())).start());
    after(() => session.end());
    afterEach(() => (session.errors = []));
    tests((name, body) => {
      void it(name, async () => {
        await body(session.tab, session);
        await session.expose();
        assert.deepEqual(session.errors, []);
      });
    });
  });
}
