import { pathToFileURL } from "node:url";
import { findProgram } from "./sandbox.ts";

export const CHROMIUM = Deno.env.get("THINK_CHROMIUM") ||
  findProgram("chromium", "chromium-browser", "google-chrome");

/** Real Chromium. `complaints` gathers every request, console error, exception and dialog. */
export async function launch() {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
  return {
    async open(path, options) {
      const page = await browser.newPage(options);
      const url = pathToFileURL(path).href;
      const complaints = [];
      page.on(
        "request",
        (request) => request.url() === url || complaints.push(`request ${request.url()}`),
      );
      page.on(
        "console",
        (message) =>
          ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
      );
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("dialog", (dialog) => complaints.push("dialog") && dialog.dismiss());
      await page.goto(url);
      return { page, complaints };
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
