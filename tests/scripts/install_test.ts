import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { VERSION } from "../../lib/version.ts";
import { notices } from "../../scripts/notices.ts";
import { ROOT } from "../../scripts/shell.ts";
import { exists, findProgram, POSIX, scenario } from "../support/sandbox.ts";

scenario(
  "install.sh installs from a folder or a URL, and only what matches its checksum",
  async (box) => {
    const name = `think-1.2.3-${Deno.build.target}.tar.gz`;
    box.install();
    await box.sh(`mkdir "a release" && tar -czf "a release/${name}" -C ../bin think`);
    const archive = Deno.readFileSync(box.path("a release", name));
    const sums = `${"0".repeat(64)}  think-1.2.3-other-system.tar.gz\r\n${
      createHash("sha256").update(archive).digest("hex")
    }  ${name}\r\n`;
    box.write("a release/SHA256SUMS", sums);
    const install = (source, folder) =>
      box.run([join(ROOT, "scripts/install.sh"), source], {
        program: ["sh"],
        env: { THINK_INSTALL_DIR: folder },
      });

    assert.match(
      (await install("a release/")).stdout,
      /^Installed think .*\.local\/bin\/think\nAdd .* to your PATH/,
    );
    assert.ok(
      (await box.json("new", "goal", { program: [join(box.home, ".local/bin/think")] })).chain,
    );

    let served = archive;
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) => new Response(url.endsWith("SUMS") ? sums : served),
    );
    const url = `http://127.0.0.1:${server.addr.port}/v1`;
    assert.equal((await install(url, box.path("my bin"))).code, 0);
    served = archive.with(100, archive[100] ^ 1);
    const { code, stderr } = await install(url, box.path("other"));
    assert.deepEqual([
      code,
      /checksum/.test(stderr),
      exists(box.path("my bin/think")),
      exists(box.path("other")),
    ], [1, true, true, false]);
    assert.match((await install("nowhere")).stderr, /cannot get nowhere\/SHA256SUMS\nhint: /);
  },
  { POSIX, curl: findProgram("curl", "wget") },
);

Deno.test("the notices hold the licence of every bundled library, and of no test tool", async () => {
  const text = await notices("1.2.3");
  for (
    const name of [
      "Deno",
      "@modelcontextprotocol/server",
      "jsonc-parser",
      "leven",
      "chrono-node",
      "@opentelemetry/api",
      "get-east-asian-width",
      "smol-toml",
      "wrap-ansi",
      "zod",
    ]
  ) {
    assert.match(text, new RegExp(`^=+\n${name} \\d.*\n\n[^=]*(Copyright|License)`, "m"), name);
  }
  assert.doesNotMatch(text, /fast-check|playwright|markdown-it|secretlint/);
});

Deno.test("the npm package has the program's version, and one runtime for every system", () => {
  const { version, optionalDependencies } = JSON.parse(
    Deno.readTextFileSync(join(ROOT, "package.json")),
  );
  assert.deepEqual([version, ...new Set(Object.values(optionalDependencies))], [VERSION, "2.9.6"]);
});
