import assert from "node:assert/strict";
import {
  decode,
  findProgram,
  LINUX,
  POSIX,
  quoted,
  scenario,
  sleep,
  THINK,
} from "../support/sandbox.ts";
import { againstModel } from "../trials/against_model.ts";
import { crashes } from "../trials/crashes.ts";
import {
  concurrentWriters,
  writersAndMerger,
  writersAndRemover,
  writersAndRewriters,
} from "../trials/writers.ts";

scenario("eight writers of 25 steps leave 200, each numbered as acknowledged", async (box) => {
  await concurrentWriters(box, 8, 25);
});

scenario(
  "nothing is lost while redact and new --file replace the log under its writers",
  async (box) => {
    await writersAndRewriters(box, 9);
  },
);

scenario("nothing is lost while a copy is merged in beside writers", async (box) => {
  await writersAndMerger(box, 6);
});

scenario("no write is acknowledged after rm", async (box) => {
  await writersAndRemover(box, 3);
});

scenario("aimed kills and torn writes lose nothing that was acknowledged", async () => {
  const { tornLines, tornByKill } = await crashes(24);
  assert.equal(tornLines - tornByKill, 6);
}, { POSIX });

scenario("random commands through the CLI and MCP agree with a simple model", async (box) => {
  const { refused } = await againstModel(box, 150, 1);
  assert.ok(refused > 10 && refused < 100);
});

/** A process that takes the log's lock as a writer would, and keeps it. */
async function holdLock(box, path) {
  const script =
    `const file = Deno.openSync(Deno.args[0]); file.lockSync(true); console.log("held"); setTimeout(() => file.close(), 120000);`;
  const holder = box.spawn(["eval", "--no-config", script, path], { program: [Deno.execPath()] });
  assert.equal(decode((await holder.stdout.getReader().read()).value), "held\n");
  return holder;
}

/** Returns once the system lists a process as waiting for the file's lock. */
async function untilSomeoneWaits(path) {
  const waiter = new RegExp(`-> FLOCK .*:${Deno.statSync(path).ino} `);
  for (let tries = 0; !waiter.test(Deno.readTextFileSync("/proc/locks")); tries++) {
    assert.ok(tries < 3000, "no writer waited for the lock");
    await sleep(20);
  }
}

scenario(
  "a stopped lock holder costs a refusal and blocks no reader; a killed one frees the lock",
  async (box) => {
    const env = { THINK_SESSION: "s" };
    await box.quick("new", "goal", { env });
    const holder = await holdLock(box, await box.logPath({ env }));
    try {
      holder.kill("SIGSTOP");
      const input = JSON.stringify({
        hook_event_name: "SessionStart",
        session_id: "s",
        cwd: box.project,
      });
      assert.match(await box.text("hook", { input }), /Goal: goal/);
      await box.refuses(["add", "x"], 1, /lock.*10 seconds/, { env });
      const waiting = box.json("add", "y", { env });
      await untilSomeoneWaits(await box.logPath({ env }));
      holder.kill("SIGKILL");
      assert.equal((await waiting).step, 1);
    } finally {
      await holder[Symbol.asyncDispose]();
    }
  },
  { LINUX },
);

scenario("a writer that waited while the log was replaced writes to the new file", async (box) => {
  await box.quick("new", "goal");
  const path = await box.logPath();
  await using holder = await holdLock(box, path);
  const waiting = box.json("add", "kept");
  await untilSomeoneWaits(path);
  Deno.copyFileSync(path, `${path}.copy`);
  Deno.renameSync(`${path}.copy`, path);
  holder.kill("SIGKILL");
  await waiting;
  assert.equal((await box.json("show", "--json")).steps[0].text, "kept");
}, { LINUX });

scenario("the system is told to sync before a write is acknowledged", async (box) => {
  const trace = async (...args) => {
    await box.sh(
      `strace -f -y -o trace -e trace=flock,write,fsync,fdatasync,rename,renameat,renameat2 ${
        [...THINK, ...args].map(quoted).join(" ")
      }`,
    );
    const calls = Deno.readTextFileSync(box.path("trace")).split("\n").filter((line) =>
      line.includes(box.state) || / write\(1</.test(line)
    );
    return calls.map((line) =>
      / write\(1</.test(line)
        ? "acknowledge"
        : /\d+ +(flock|write|f\w*sync|rename)/.exec(line)[1].replace(/^f\w*sync/, "sync")
    ).join(" ");
  };
  assert.match(
    await trace("new", "goal"),
    /write sync rename sync .*write sync rename sync acknowledge$/,
  );
  assert.equal(await trace("add", "plain"), "flock write sync acknowledge");
  assert.equal(await trace("add", "linked", "--because", "1"), "flock write sync acknowledge");
  assert.equal(await trace("redact", "1"), "flock write sync rename sync acknowledge");
}, { strace: LINUX && findProgram("strace") });
