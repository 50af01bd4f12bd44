/** The page as a reviewer uses it, in a real browser. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { renderPage } from "../../lib/render/html/page.ts";
import { quotedText } from "../../lib/render/markdown_escape.ts";
import { Builder } from "../support/chains.ts";
import { focused, inBrowser, LAPTOP, PHONE, shown, topOf } from "../support/page.ts";
import { range } from "../support/sandbox.ts";
import { assertShows } from "../support/transcripts.ts";

const CODE_LIKE = [
  "pkg/__init__.py",
  "f(*args, **kwargs)",
  "C:\\Users\\me\\.aws",
  "2*3*4",
  "2**3**4",
  "src/**/*.ts",
  "**/*.md",
  "g(**a, **b)",
  "_private_",
  "a~~b~~c",
  "[x](y)",
  "\\d+\\.\\*",
  "&amp;",
  "<b>",
  "$x$",
  "#1",
  "a|b",
  "注意",
];

inBrowser("no path, glob or regex loses a character, on the page or in Markdown", async (open) => {
  const line = fc.array(fc.constantFrom(...CODE_LIKE), { minLength: 1, maxLength: 5 }).map((
    words,
  ) => words.join(" "));
  const samples = await fc.sample(fc.array(line, { minLength: 1, maxLength: 3 }), {
    seed: 1,
    numRuns: 400,
  });
  const texts = samples.map((lines) => lines.join("\n"));
  const built = new Builder();
  for (const text of texts) built.step(text);
  const page = await open(built);
  assert.deepEqual(await page.locator(".step .prose").allTextContents(), texts);
  assert.deepEqual(await page.locator(".raw > div").allTextContents(), texts);
  const parser = new MarkdownIt({ html: true });
  const rendered = await page.evaluate(
    (all) =>
      all.map((html) => new DOMParser().parseFromString(html, "text/html").body.textContent.trim()),
    texts.map((text) => parser.render(quotedText(text))),
  );
  assert.deepEqual(rendered, texts);
});

inBrowser(
  "tables, code, bold and references keep their meaning, on a phone and in print",
  async (open) => {
    const wide = range(12).map((n) => `a long cell of words number ${n}`);
    const built = new Builder().step("One").step("Two")
      .step("| a | b |\n|---|---|\n| `x | y` | z | extra |")
      .step("Run:\n```sh\nnpm ci\nnpm test\n```", { kind: "constraint" })
      .step("<div>\n    <p>x</p>\n</div>")
      .step("PR #3 and #2 did it; see #1. **注意：**这是")
      .step(
        [range(12), range(12).map(() => "-"), wide].map((row) => `| ${row.join(" | ")} |`).join(
          "\n",
        ),
      )
      .thought("Do:\n```\nmake\nmake test\n```");
    const page = await open(built, PHONE);
    assert.deepEqual(await page.locator("#step-3 td").allInnerTexts(), ["x | y", "z", "extra"]);
    assert.equal(await page.locator("#constraints pre").innerText(), "npm ci\nnpm test");
    assert.equal(await page.locator(".tree pre").innerText(), "make\nmake test");
    assert.equal(await page.locator("#step-5 .prose").innerText(), "<div>\n    <p>x</p>\n</div>");
    assert.deepEqual(await page.locator("#step-6 .prose :is(a, strong)").allInnerTexts(), [
      "#1",
      "注意：",
    ]);
    assert.match(
      new MarkdownIt().render(quotedText("**注意：**这是")),
      /<strong>注意：<\/strong>这是/,
    );
    assert.ok((await page.locator("#step-7 td").first().boundingBox()).width > 150);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);

    await page.locator("#filter").fill("cell");
    await page.setViewportSize({ width: 700, height: 1000 });
    await page.emulateMedia({ media: "print" });
    const { x, width } = await page.locator("#step-7 td").last().boundingBox();
    assert.ok(x + width <= 700);
    assert.match(
      await page.locator("#filter-note").innerText(),
      /filter is on.*cell.*1 of 7 steps/,
    );
  },
);

inBrowser(
  "the first screen has the conclusion and the counts, though a step came later",
  async (open, box) => {
    const goal = `Find out why checkout is slow. ${
      "There is much more to say about it. ".repeat(30)
    }`.trim();
    await box.quick("new", goal);
    box.write("a.txt", "one\n");
    await box.quick("add", "Hypothesis: DNS.");
    await box.quick("add", "Finding: the proxy.", "--revises", 1);
    await box.quick("add", "Replace the proxy.", "--done", "--evidence", "a.txt:1");
    await box.quick("add", "Next: tell the team.");
    box.write("a.txt", "two\n");
    const page = await open(undefined, PHONE);
    assert.match(
      await page.locator(".outcome-card").innerText(),
      /^Conclusion[^]*evidence has changed[^]*1 step added[^]*Replace the proxy/,
    );
    assert.ok(await topOf(page, ".outcome-card .prose") < PHONE.height - 100);
    assert.deepEqual(await page.locator(".counts > *").allInnerTexts(), [
      "no constraints",
      "no decisions",
      "1 ruled out",
      "1 stale",
      "nothing open",
      "1 next",
    ]);
    assert.equal((await page.locator("main").textContent()).split("Find out why").length, 2);
    await page.getByRole("link", { name: "1 ruled out" }).click();
    assert.match(await page.locator(":target").innerText(), /DNS[^]*the proxy/);
  },
);

function longChain(steps) {
  const built = new Builder();
  for (const n of range(steps)) {
    const filler = "More about it follows here. ".repeat(40);
    built.step(`Part ${n}. ${filler}${n % 10 ? "" : "The needle is in step 3. "}${filler}`, {
      kind: n % 25 ? undefined : "decision",
    });
  }
  return built;
}

for (const [size, viewport] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  inBrowser(
    `a reader finds a passage, follows a link and comes back, on a ${size}`,
    async (open) => {
      const page = await open(
        longChain(1000).step("The first fifty.", { recaps: "1-50" }),
        viewport,
      );
      assert.deepEqual((await shown(page)).slice(0, 2), [1001, 51]);
      await page.keyboard.press("/");
      await page.keyboard.type("14:05");
      assert.deepEqual(await shown(page), []);
      await page.locator("#filter").fill("needle");
      assert.equal(await page.locator("#shown").innerText(), "100 matches in 100 of 1001 steps");
      assert.deepEqual(await page.locator("#step-10 mark:visible").allInnerTexts(), ["needle"]);
      assert.ok((await page.locator("#step-10").innerText()).length < 300);
      assert.ok(await topOf(page, "#step-10") < 200);
      await page.getByRole("button", { name: /^decision/ }).click();
      assert.deepEqual(await shown(page), range(20).map((n) => n * 50));

      await page.locator("#step-500").getByRole("button", { name: "Show all" }).click();
      for (const comeBack of [() => page.goBack(), () => page.keyboard.press("Escape")]) {
        const link = page.locator("#step-500 .prose a");
        await link.scrollIntoViewIfNeeded();
        const top = await topOf(page, "#step-500");
        await link.evaluate((link) => link.click());
        assert.equal(await focused(page), "step-3");
        await comeBack();
        await page.waitForFunction(() => document.getElementById("filter").value === "needle");
        assert.equal((await shown(page)).length, 20);
        assert.ok(Math.abs(await topOf(page, "#step-500") - top) <= 1);
      }

      await page.keyboard.press("Escape");
      await page.locator("#step-600").evaluate((step) => step.scrollIntoView());
      await page.keyboard.press("j");
      assert.equal(await focused(page), "step-600");
      const bar = (await page.locator(".controls").boundingBox()).height;
      for (const key of ["k", "k", "k", "Shift+Tab", "Shift+Tab", "Shift+Tab"]) {
        await page.keyboard.press(key);
        assert.ok(await topOf(page, ":focus") >= bar, key);
      }
    },
  );
}

Deno.test("a dead end and what it ruled out link to each other, and a tree explains itself", async () => {
  const branched = new Builder().step("Start").step("Try", { branchFrom: 1, branch: "b" }).step(
    "No",
    { kind: "dead-end", branch: "b" },
  );
  assert.match(
    await renderPage(branched.view),
    /ruled out by <a href="#step-3">[^]*rules out <a href="#step-2">/,
  );
  const tree = (await renderPage(new Builder().thought("Plan").view)).replace(
    /<(script|style)>[^]*?<\/\1>/g,
    "",
  );
  assert.match(tree, /1 thought, open[^]*<\/svg>done<[^]*<\/svg>open</);
  assert.doesNotMatch(tree, /0 steps|\|C\d+%/);
});

inBrowser(
  "fences, aligned tables, stray backticks and addresses are read as they were meant",
  async (open, box) => {
    await box.quick("new", "Formats");
    const fenced = [
      ['```ts title="a.ts"', "```"],
      ["```12:15:src/app.ts", "```"],
      ["````md\n```js\ninner\n```", "````"],
      ["~~~~md\n~~~\ninner\n~~~", "~~~~"],
      ["```\n```\n\n```", "```"],
    ];
    for (const [start, end] of fenced) {
      await box.quick(
        "add",
        `Before:\n${start}\nCODE\n${end}\nPROSE\n\`\`\`\nCODE\n\`\`\``,
      );
    }
    await box.quick(
      "add",
      " id | name\n----+------\n  1 | CODE\n(1 row)\nPROSE: it`s `code` and a stray ` mark",
    );
    const addresses = [
      "https://a.example/wiki/Pool_(computing)",
      "https://a.example/?q[]=1",
      "https://a.example/wiki/连接池",
    ];
    await box.quick(
      "add",
      `See (${addresses[0]}), [this](${addresses[1]}) and ${
        addresses[2]
      }。然后 https://a.example/x了解更多`,
    );
    const page = await open();
    const code = (await page.locator(".step pre").allTextContents()).join();
    assert.deepEqual([code.match(/CODE/g).length, code.includes("PROSE")], [11, false]);
    assert.match(
      await page.locator("#step-6 > article > .prose").textContent(),
      /it`s code and a stray ` mark/,
    );
    assert.deepEqual(await page.locator("#step-7 .prose a").allTextContents(), [
      ...addresses,
      "https://a.example/x",
    ]);
    const blocks = new MarkdownIt().parse(await box.text("export", "--format", "md"), {}).filter((
      { type },
    ) => type === "fence").map(({ content }) => content).join();
    assert.deepEqual([blocks.match(/CODE/g).length, blocks.includes("PROSE")], [11, false]);
  },
);

inBrowser("the headline is what stands", async (open, box) => {
  await box.quick("new", "Why?");
  await box.quick("add", "It is the walrus.", "--done");
  for (
    const [flag, step, text, title] of [["--revises", 1, "It is the pelican.", "as revised"], [
      "--refutes",
      2,
      "The pelican was away.",
      "No conclusion stands",
    ]]
  ) {
    await box.quick("add", text, flag, step);
    assertShows(await (await open()).locator(".outcome-card").textContent(), [title, text], [
      "walrus",
    ]);
    assertShows(await box.text("export", "--format", "md"), [title, text, "walrus"]);
  }
});

inBrowser(
  "the overview and the filter count the same things, the plan's parts too",
  async (open, box) => {
    const as = (THINK_AUTHOR) => ({ env: { THINK_AUTHOR } });
    await box.checkout();
    await box.quick(
      "add",
      "--kind",
      "constraint",
      `${"Keep the ledger as it is. ".repeat(30)}NEVER drop it.`,
      as("reviewer"),
    );
    await box.quick(
      "fractal",
      "breakdown",
      "Plan",
      "--into",
      "Weigh the narwhal",
      "--into",
      "Feed it",
    );
    const [{ subThoughts: [, { thoughtId }] }] = await box.quick("fractal", "tree", "--json");
    for (const name of ["north", "south"]) {
      await box.quick(
        "fractal",
        "done",
        thoughtId,
        `Fed from the ${name}.`,
        as(name),
      );
    }
    const page = await open();
    const counts = await page.locator(".counts").textContent();
    assertShows(counts, ["1 stale", "1 in dispute"], ["nothing open", "nothing next"]);
    for (
      const [value, words] of [["ruled-out", "ruled out"], ["open", "open"], ["stale", "stale"]]
    ) {
      assertShows(counts, [
        `${await page.locator(`[data-values="${value}"] .count`).textContent()} ${words}`,
      ]);
    }
    assertShows(await page.locator(".tree").textContent(), ["conflict", "by south", "by north"]);
    assertShows(await page.locator("#constraints").textContent(), ["NEVER drop it."]);
    const filtered = async (words) => (await page.fill("#filter", words), shown(page));
    assert.deepEqual(await filtered("reviewer"), [16]);
    assert.deepEqual(await filtered('"ledger as it"'), [16]);
    assert.deepEqual(await filtered('"ledger it"'), []);
    assert.deepEqual(await filtered("edg"), []);
    await filtered("narwhal");
    assertShows(await page.locator("#plan-matches").innerText(), ["Weigh the narwhal"]);
    await filtered("");
    const link = page.locator("#constraints a").last();
    await link.focus();
    await page.keyboard.press("Enter");
    assert.equal(await focused(page), "step-16");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => document.activeElement.matches("#constraints a"));
  },
);
