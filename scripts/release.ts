/** `deno task release [--local]`: the npm package, an archive for each target, and SHA256SUMS, in dist/. */
import { join } from "../lib/platform/path.ts";
import { VERSION } from "../lib/version.ts";
import { MAIN_BUNDLE } from "./bundle.ts";
import { compileCurrent, compileLocal, NoRuntime } from "./compile.ts";
import { notices } from "./notices.ts";
import { packNpm } from "./npm_package.ts";
import { DIST, mustRun, ROOT, script } from "./shell.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
  "aarch64-pc-windows-msvc",
];

/** Compiles into `output`, and returns the runtime's version. Only a local release may fall back. */
async function build(target: string, output: string, isLocal: boolean): Promise<string> {
  if (isLocal) return compileLocal(MAIN_BUNDLE, output);
  await compileCurrent(MAIN_BUNDLE, output, target).catch((error) => {
    throw error instanceof NoRuntime
      ? new Error(`${error.message} \`deno task release --local\` builds for this machine alone.`)
      : error;
  });
  return Deno.version.deno;
}

/** Returns the archive's file name. */
async function pack(target: string, isLocal: boolean): Promise<string> {
  const folder = await Deno.makeTempDir();
  try {
    const executable = target.includes("windows") ? "think.exe" : "think";
    const runtime = await build(target, join(folder, executable), isLocal);
    await Deno.copyFile(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
    await Deno.writeTextFile(join(folder, "NOTICES"), await notices(runtime));
    const name = `think-${VERSION}-${target}${isLocal ? `-deno${runtime}` : ""}.tar.gz`;
    await mustRun("tar", ["-czf", name, "-C", folder, executable, "LICENSE", "NOTICES"], {
      cwd: DIST,
    });
    return name;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

async function sha256(path: string): Promise<string> {
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", await Deno.readFile(path)));
  return Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

await script(async () => {
  if (Deno.args.some((word) => word !== "--local")) {
    throw new Error("Usage: deno task release [--local]");
  }
  const isLocal = Deno.args.length > 0;
  let sums = "";
  const note = async (name: string): Promise<void> => {
    sums += `${await sha256(join(DIST, name))}  ${name}\n`;
    console.log(`Wrote dist/${name}`);
  };
  // This makes the bundle too.
  await note(await packNpm());
  for (const target of isLocal ? [Deno.build.target] : TARGETS) {
    await note(await pack(target, isLocal));
  }
  await Deno.writeTextFile(join(DIST, "SHA256SUMS"), sums);
  console.log("Wrote dist/SHA256SUMS");
});
