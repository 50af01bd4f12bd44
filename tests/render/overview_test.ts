/** The page says what stands: its headline, counts, cards and filter agree with each step's status. */
import assert from "node:assert/strict";
import { focused, inBrowser, PHONE, shown } from "../support/page.ts";
import { range } from "../support/sandbox.ts";
import { assertShows } from "../support/transcripts.ts";

const textOf = (page, selector) => page.locator(selector).innerText();

inBrowser(
  "a claim of another chain is struck out, with its correction as the reason",
  async (open, box) => {
    const { chain } = await box.quick("new", "Earlier");
    await box.quick("add", "The cache is cold.", "--done");
    await box.quick("new", "Later");
    await box.quick("add", "The cache is warm.", "--refutes", `${chain}:1`);
    const page = await open();
    assert.equal(await textOf(page, "#ruled-out s"), "The cache is cold.");
    assertShows(await textOf(page, "#ruled-out"), [`${chain}:1`, "cold", "warm"]);
    assertShows(await box.text("export"), [
      "## Ruled out",
      `~~**\`${chain}:1\`**~~`,
      "cold",
      "warm",
    ]);
    assertShows(await box.text("resume"), ["Ruled out", "cold", "warm"]);

    await box.text("use", chain);
    assertShows(await textOf(await open(), "main"), [", open, ", "No conclusion stands"], [
      "concluded",
    ]);
    assert.deepEqual((await box.json("list", "--json")).map(({ status }) => status), [
      "open",
      "open",
    ]);
  },
);

inBrowser("a conclusion that refutes something stands", async (open, box) => {
  await box.quick("new", "Why?");
  await box.quick("add", "It is DNS.", "--kind", "hypothesis");
  await box.quick("add", "It is the proxy.", "--done", "--refutes", 1);
  const page = await open();
  await box.quick("add", "It is the outer proxy.", "--done", "--revises", 2);
  assertShows(await box.text("recall", "proxy"), ["outer"], ["dead-end"]);
  assert.equal(await page.locator("#step-2").getAttribute("data-mark"), "conclusion");
  assert.doesNotMatch(await textOf(page, "#step-2"), /dead end|ruled out/i);
  for (const command of ["export", "show", "resume"]) {
    assert.doesNotMatch(await box.text(command), /dead end/);
  }
});

inBrowser("each idea that fell is ruled out once", async (open, box) => {
  await box.checkout();
  const page = await open();
  assertShows(await textOf(page, ".counts"), ["3 ruled out"]);
  assert.deepEqual((await page.locator("#ruled-out .claim > a").allInnerTexts()).sort(), [
    "#3",
    "#4",
    "#8",
  ]);
  assertShows(await textOf(page, "#ruled-out"), ["shrank the pool"]);
  await page.getByRole("button", { name: /Ruled out/ }).click();
  assert.deepEqual(await shown(page), [3, 4, 8]);
});

inBrowser(
  "a chain that is only a tree has counts that agree with its plan, and a filter",
  async (open, box) => {
    await box.quick("new", "Plan");
    const parts = { top: undefined, a: "top", b: "top", a1: "a", b1: "b" };
    for (const [id, parent] of Object.entries(parts)) {
      await box.quick(
        "fractal",
        "add",
        `Feed the ${id}`,
        "--id",
        id,
        ...parent ? ["--parent", parent] : [],
      );
    }
    for (const [id, left] of [["a1", 4], ["b", 3], ["top", 2]]) {
      await box.quick("fractal", "done", id);
      const page = await open();
      assertShows(await textOf(page, "main"), [`${left} open`, `${5 - left} of 5 done`], [
        "0 to 1",
      ]);
      await page.fill("#filter", "b1");
      assert.equal(await textOf(page, "#shown"), "1 of 5 parts");
    }
  },
);

inBrowser(
  "the headline follows refutations, amendments and second conclusions",
  async (open, box) => {
    const cases = [
      [[["--refutes", 1], ["--refutes", 2]], ["may hold again", "Note 1"]],
      [[["--amends", 1, "--done"], ["--refutes", 1]], ["No conclusion stands", "Note 3"]],
      [[["--amends", 1], ["--refutes", 1]], ["No conclusion stands", "Note 3"]],
      [[["--revises", 1], ["--amends", 2, "--done"], ["--refutes", 2]], [
        "No conclusion stands",
        "Note 4",
      ]],
      [[["--done"], ["--refutes", 2]], ["Conclusion", "Note 1"]],
    ];
    for (const [steps, expected] of cases) {
      await box.quick("new", "Why?");
      for (const [index, flags] of [["--done"], ...steps].entries()) {
        await box.quick(
          "add",
          `Note ${index + 1}.`,
          ...flags,
        );
      }
      assertShows(await textOf(await open(), ".outcome-card"), expected, ["Note 2"]);
      assertShows((await box.text("export")).split("## ")[1], expected, ["Note 2"]);
    }
  },
);

inBrowser("Back returns the focus to a link that was clicked", async (open, box) => {
  await box.checkout();
  const page = await open();
  await page.locator("#decisions a").last().click();
  assert.match(await focused(page), /^step-/);
  await page.goBack();
  await page.waitForFunction(() => document.activeElement.matches("#decisions a"));
  await page.keyboard.press("Tab");
  assert.ok(await page.evaluate(() => document.activeElement.closest(".highlights") !== null));
});

inBrowser("the filter finds what the reader sees", async (open, box) => {
  await box.quick("new", "Why?");
  for (
    const text of ["It reads `max` as **ten** now.", "Twelve pods restart.", "It isn’t a tripod."]
  ) await box.quick("add", text);
  const page = await open();
  for (
    const [words, steps, marked] of [['"reads max as ten"', [1], "reads max as ten"], [
      "pod",
      [2],
      "pod",
    ], ["isn't", [3], "isn’t"]]
  ) {
    await page.fill("#filter", words);
    assert.deepEqual([await shown(page), (await page.locator("mark").allTextContents()).join("")], [
      steps,
      marked,
    ]);
  }
});

inBrowser("figures, labels, addresses and bars stay whole", async (open, box) => {
  await box.quick("new", "Formats");
  const rows = [range(8), range(8).map(() => "-"), [
    "a \\| b",
    "1,234,567.89",
    ...range(6).map(() => "many words ".repeat(20)),
  ]];
  await box.quick("add", rows.map((row) => `| ${row.join(" | ")} |`).join("\n"));
  await box.quick(
    "add",
    '```ts title="src/checkout/a/very/long/path/to/placeOrder.ts"\nconst x = 1;\n```',
  );
  await box.quick("add", "See {https://a.example/users/{id}/cart}.");
  const page = await open(undefined, PHONE);
  assert.equal(await page.locator("#step-1 td").first().innerText(), "a | b");
  assert.equal(await textOf(page, "#step-3 .prose a"), "https://a.example/users/{id}/cart");
  const [block, code] = await Promise.all(
    ["pre", "pre code"].map((part) => page.locator(`#step-2 ${part}`).boundingBox()),
  );
  assert.ok(code.y - block.y > code.height, "the label has a line of its own");
  await page.setViewportSize({ width: 700, height: 1000 });
  await page.emulateMedia({ media: "print" });
  assert.equal(
    await page.getByText("1,234,567.89", { exact: true }).evaluate((figure) =>
      figure.getClientRects().length
    ),
    1,
  );
});
