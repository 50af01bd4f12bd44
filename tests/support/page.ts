/** The exported page of a scenario, open in a real browser. */
import assert from "node:assert/strict";
import { CHROMIUM, launch } from "./browser.ts";
import { scenario } from "./sandbox.ts";

export const PHONE = { width: 390, height: 720 };
export const LAPTOP = { width: 1280, height: 800 };

export function inBrowser(name, body) {
  scenario(name, async (box) => {
    await using browser = await launch();
    const complaints = [];
    await body(async (built, viewport = LAPTOP) => {
      if (built) box.env.THINK_FILE = box.write("chain.jsonl", built.bytes);
      await box.json("export", "-o", "page.html", "--force");
      const opened = await browser.open(box.path("page.html"), { viewport });
      complaints.push(opened.complaints);
      return opened.page;
    }, box);
    assert.deepEqual(complaints.flat(), []);
  }, { Chromium: CHROMIUM });
}

export const shown = (page) =>
  page.locator(".step:visible").evaluateAll((steps) =>
    steps.map((step) => Number(step.dataset.step))
  );
export const topOf = async (page, selector) =>
  Math.round((await page.locator(selector).first().boundingBox()).y);
export const focused = (page) => page.evaluate(() => document.activeElement.id);
