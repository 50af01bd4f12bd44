import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { renderMarkdown } from "../../lib/render/markdown.ts";
import { renderMermaid } from "../../lib/render/mermaid.ts";
import { CHROMIUM, launch } from "../support/browser.ts";
import { Builder, check, moves } from "../support/chains.ts";
import { range, scenario } from "../support/sandbox.ts";

const HOSTILE = [
  "</script><script>alert(1)</script>",
  '<img src="https://example.invalid/x" onerror="alert(1)">',
  "[x](javascript:alert(1)) ![y](https://example.invalid/y.png)",
  '"]--> evil["node %%{init: {}}%% direction LR',
  "```\n</code></pre><b>unclosed fence",
  "\x1b]0;title\x07\x1b[2J\x9b31m\u202egnp.exe",
  "# Conclusion\n#1 forged",
];

async function recordHostile(box) {
  await box.quick("new", HOSTILE.join(" "));
  for (const text of HOSTILE) {
    const name = text.replace(/[^ -~]/g, "");
    await box.quick("fractal", "add", text, "--id", name);
    await box.quick("fractal", "done", name, text);
    const { step } = await box.quick("add", text, "--on", name, "--kind", "constraint");
    await box.quick("add", text, "--branch-from", step, "--branch-id", name, "--done");
  }
}

scenario("the page's controls work, and it asks for nothing", async (box) => {
  await box.checkout(14);
  await box.quick(
    "add",
    "A list:\n- one\n- two\n\n```js\nlet x;\n```\n\n" + "Line\n".repeat(30),
    "--done",
  );
  await box.quick("fractal", "breakdown", "Plan", "--into", "First part", "--into", "Second part");
  assert.equal((await box.json("export", "-o", "out/Review.HTML")).format, "html");
  await using browser = await launch();
  const { page, complaints } = await browser.open(box.path("out/Review.HTML"));
  const shown = () =>
    page.locator(".step:visible").evaluateAll((steps) =>
      steps.map((step) => Number(step.dataset.step))
    );
  assert.match(
    await page.locator("meta[http-equiv]").getAttribute("content"),
    /^default-src 'none'; style-src 'sha256-[^ ]+; script-src 'sha256-/,
  );
  assert.deepEqual(
    await page.locator("h1, h2").allTextContents().then((titles) => titles.slice(0, 2)),
    ["Why did checkout p99 double after the deploy?", "Conclusion"],
  );
  assert.deepEqual([
    await page.locator("#step-15 .prose li").count(),
    await page.locator("#step-15 pre").count(),
  ], [2, 1]);
  for (const [step, words] of [[3, /refuted by #7/], [4, /ruled out by #5/], [6, /stale/]]) {
    assert.match(await page.locator(`#step-${step} header`).innerText(), words);
  }
  for (const style of ["main", "branch", "revision", "premise"]) {
    assert.ok(await page.locator(`.graph path.${style}`).count() > 0, style);
  }

  await page.keyboard.press("/");
  await page.keyboard.type("POOL kubectl");
  assert.deepEqual(await shown(), [7]);
  await page.locator("#step-7 .prose a", { hasText: "Step 3" }).click();
  assert.deepEqual([await shown(), await page.locator(":target").getAttribute("id")], [
    range(15),
    "step-3",
  ]);
  await page.keyboard.press("j");
  assert.equal(await page.evaluate(() => document.activeElement.id), "step-4");
  await page.getByRole("button", { name: /Ruled out/ }).press("Enter");
  assert.deepEqual(await shown(), [3, 4, 8]);
  await page.keyboard.press("Escape");
  const height = async () => (await page.locator("#step-15").boundingBox()).height;
  const clamped = await height();
  await page.locator("#step-15").getByRole("button", { name: "Show all" }).click();
  assert.ok(await height() > clamped * 2);
  await page.locator(".tree summary").press("Enter");
  assert.equal(await page.locator(".tree").getByText("First part").isVisible(), false);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await background(), await page.locator(".controls").isVisible()], [
    "rgb(255, 255, 255)",
    false,
  ]);
  assert.deepEqual(complaints, []);
}, { Chromium: CHROMIUM });

scenario("hostile text stays text in the page", async (box) => {
  await recordHostile(box);
  await box.json("export", "-o", "page.html");
  await using browser = await launch();
  const { page, complaints } = await browser.open(box.path("page.html"));
  assert.deepEqual([
    await page.locator("script").count(),
    await page.locator("img, b, [onerror], a[href^=javascript]").count(),
  ], [1, 0]);
  const text = await page.locator(".steps").innerText();
  for (
    const words of [
      HOSTILE[0],
      HOSTILE[1],
      "[x](javascript:alert(1))",
      "</code></pre><b>unclosed fence",
    ]
  ) assert.ok(text.includes(words), words);
  assert.deepEqual(complaints, []);
}, { Chromium: CHROMIUM });

scenario("no output carries a control character or lets text forge a step", async (box) => {
  await recordHostile(box);
  const formats = ["md", "mermaid", "html", "json"].map((format) => ["export", "--format", format]);
  for (
    const args of [
      ["show"],
      ["show", "--json"],
      ["resume"],
      ["list"],
      ["search", "title"],
      ["fractal", "tree"],
      ["fractal", "analyze"],
      ["doctor"],
      ["show", "\x1b[2J\x9b"],
      ...formats,
    ]
  ) {
    const { code, stdout, stderr } = await box.run(args);
    assert.equal(code, args[1]?.startsWith("\x1b") ? 2 : 0, stderr);
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n\t]|\u202e|^\s*#1 forged/mu, args.join(" "));
  }
  assert.equal((await box.json("show", "--json")).steps[10].text, HOSTILE[5]);
});

Deno.test("no text can add HTML, a link or a heading to the Markdown, or swallow what follows", async () => {
  const pieces = [
    ...HOSTILE,
    "`",
    "``",
    "```",
    "~~~",
    "\n",
    "\n\n",
    "    ",
    "\\",
    "- ",
    "1. ",
    "> ",
    "#",
    "---",
    "===",
    "|a|b|\n|-|-|",
    "<i>",
    "[a]: /b",
    "[a]",
    "**",
    "<https://a.b>",
    "&lt;",
    "word ",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) =>
    parts.join("").trim() || "x"
  );
  const parser = new MarkdownIt({ html: true });
  const structure = (content) => {
    const built = new Builder(content).thought(content, { id: content.slice(0, 50) }).step(
      content,
      { kind: "constraint" },
    ).step(content, { branchFrom: 1, branch: content.slice(0, 50) }).step("The last.");
    const all = parser.parse(renderMarkdown(built.view), {}).flatMap((
      token,
    ) => [token, ...token.children ?? []]);
    assert.equal(all.findLast(({ type }) => type === "text").content, "The last.");
    return all.map(({ type }) => type).filter((type) => /html|link|image|heading|table/.test(type));
  };
  await check(
    fc.property(text, (content) => assert.deepEqual(structure(content), structure("plain"))),
    3000,
  );
});

scenario(
  "Markdown leads with the goal and the conclusion, and an export never overwrites a chain",
  async (box) => {
    await box.checkout();
    const markdown = await box.text("export");
    assert.match(
      markdown,
      /^# Why did checkout p99 double after the deploy\?\n\n.*\n\n## Conclusion \(step 15\)\n\n> Conclusion: .*`vat_rates`/,
    );
    assert.match(markdown, /^~~\*\*Step 3\*\*~~ .*\*\*refuted by step 7\*\*/m);
    assert.match(markdown, /^## Decisions\n\n\*\*Step 6\*\*/m);
    const { steps } = await box.json("show", "--json");
    for (const { step, text } of steps) {
      assert.equal(
        markdown.split(text.match(/[a-z ,]+/gi).sort((a, b) => b.length - a.length)[0]).length,
        2,
        `step ${step}`,
      );
    }
    await box.refuses(["export", "-o", await box.logPath()], 1, /holds a chain/);
    await box.refuses(["export", "-o", "."], 1, /not a regular file/);
  },
);

scenario(
  "Mermaid itself parses and draws every diagram, within its default limits",
  async (box) => {
    await box.checkout();
    const sampleDiagram = await box.text("export", "--format", "mermaid");
    await recordHostile(box);
    const hostileDiagram = await box.text("export", "--format", "mermaid");
    const long = new Builder();
    for (const n of range(3000)) {
      long.step(
        `<${n}> ${"#;".repeat(60)}`,
        n > 9
          ? {
            because: [n - 1, n >> 1],
            revises: n % 7 ? undefined : n - 5,
            branchFrom: n % 11 ? undefined : n - 3,
          }
          : {},
      ).thought("x", { parentId: n > 1 && n % 2 ? "t1" : undefined });
    }
    const random = (await fc.sample(moves(fc.constantFrom(...HOSTILE)), { seed: 1, numRuns: 20 }))
      .map(
        (
          played,
        ) => new Builder().play(played),
      );
    const diagrams = [
      sampleDiagram,
      hostileDiagram,
      ...[new Builder(), long, ...random].map(({ view }) => renderMermaid(view)),
    ];
    assert.match(diagrams[3], /folded/);

    await using browser = await launch();
    const { page, complaints } = await browser.open(
      box.write("blank.html", "<!doctype html><meta charset=utf-8><body>"),
    );
    await page.addScriptTag({
      path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")),
    });
    for (const diagram of diagrams) {
      assert.ok(diagram.length <= 50_000);
      assert.match(
        (await page.evaluate((source) => mermaid.parse(source), diagram)).diagramType,
        /^flowchart/,
      );
    }
    const draw = (diagram) =>
      page.evaluate(async (source) => {
        document.body.innerHTML = (await mermaid.render(`d${source.length}`, source)).svg;
        return [...document.querySelectorAll(".node")].map((node) => node.textContent);
      }, diagram);
    assert.equal((await draw(sampleDiagram)).length, 16);
    const labels = await draw(hostileDiagram);
    assert.equal(labels.length, 1 + 3 * HOSTILE.length);
    for (const words of HOSTILE.slice(0, 4)) {
      assert.ok(
        labels.some((label) => label.replaceAll(" ", "").includes(words.replaceAll(" ", ""))),
        words,
      );
    }
    assert.deepEqual([await page.locator("body img, body a").count(), complaints], [0, []]);
  },
  { Chromium: CHROMIUM },
);
