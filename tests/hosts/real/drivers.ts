/** For each host: how to point it at the scripted model, run it headless, and call its tools. */
import { join } from "node:path";
import { splitLines } from "../../../lib/platform/lines.ts";
import { decode, encode } from "../../support/sandbox.ts";
import { installed, PLATFORM } from "./stage.ts";

const KEY = "made-up-key";

export function claude(stage) {
  Object.assign(stage.env, {
    ANTHROPIC_BASE_URL: stage.model.url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_ERROR_REPORTING: "1",
    CLAUDE_CODE_TMPDIR: stage.env.TMPDIR,
    XDG_RUNTIME_DIR: stage.env.TMPDIR,
  });
  const program = installed(`@anthropic-ai/claude-code-${PLATFORM}`, "claude");
  return {
    name: "claude",
    program,
    full: 990_000,
    addingRules: ["--allowedTools", "Bash(think rules add *)"],
    working: ["--permission-mode", "acceptEdits", "--allowedTools", "Bash(node *)"],
    shell: (command) => ({ tool: "Bash", input: { command } }),
    create: (name, content) => ({ tool: "Write", input: { file_path: stage.path(name), content } }),
    /** One process takes `/compact` and then a prompt, as an interactive session does. */
    async compactByHand(session) {
      const input = ["One more turn.", "/compact", "Go on."].map((content) =>
        JSON.stringify({ type: "user", message: { role: "user", content } }) + "\n"
      );
      const formats = [
        "--input-format",
        "stream-json",
        "--output-format",
        "stream-json",
        "--verbose",
      ];
      const args = ["-p", ...formats, "--resume", session];
      return { ...await stage.play([], program, args, { input: input.join("") }), session };
    },
    async run(prompt, script, { session, flags = [] } = {}) {
      const args = [
        "-p",
        prompt,
        "--output-format",
        "json",
        ...session ? ["--resume", session] : [],
        ...flags,
      ];
      const played = await stage.play(script, program, args);
      return { ...played, session: /"session_id":"([^"]+)/.exec(played.output)?.[1] };
    },
  };
}

/** What a user does in /hooks. */
async function approveHooks(stage, program) {
  const server = stage.spawn(["app-server"], { program: [program], stdin: "piped" });
  const writer = server.stdin.getWriter();
  const lines = splitLines(server.stdout, () => Infinity);
  async function ask(id, method, params) {
    await writer.write(encode(JSON.stringify({ id, method, params }) + "\n"));
    for (;;) {
      const message = JSON.parse(decode((await lines.next()).value));
      if (message.id === id) return message.result;
    }
  }
  await ask(1, "initialize", { clientInfo: { name: "trial", version: "1" } });
  const [{ hooks }] = (await ask(2, "hooks/list", {})).data;
  const value = Object.fromEntries(
    hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]),
  );
  await ask(3, "config/batchWrite", {
    edits: [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }],
  });
  await writer.close();
  await server.status;
  return hooks;
}

export function codex(stage, moreConfig = "") {
  stage.env.MODEL_KEY = KEY;
  stage.write(
    join(stage.home, ".codex", "config.toml"),
    `model_provider = "scripted"
check_for_update_on_startup = false
model_auto_compact_token_limit = 100000
analytics.enabled = false
feedback.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${stage.model.url}/v1"
env_key = "MODEL_KEY"
wire_api = "responses"
${moreConfig}`,
  );
  const program = installed(".bin", "codex");
  const call = (tool, input) => ({
    tool: "exec",
    input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
  });
  // The scratch HOME is under /tmp, which the sandbox allows by default. A real one is not.
  const sandbox = ["-s", "workspace-write", "-c", "sandbox_workspace_write.exclude_slash_tmp=true"];
  return {
    name: "codex",
    program,
    full: 150_000,
    call,
    shell: (cmd) => call("exec_command", { cmd }),
    create: (name, content) =>
      call("apply_patch", `*** Begin Patch\n*** Add File: ${name}\n+${content}\n*** End Patch`),
    finishSetup: () => approveHooks(stage, program),
    async run(prompt, script, { session, verb = "resume", flags = sandbox } = {}) {
      const played = await stage.play(script, program, [
        "exec",
        "--json",
        ...flags,
        ...session ? [verb, session] : [],
        prompt,
      ]);
      return { ...played, session: /"thread_id":"([^"]+)/.exec(played.output)?.[1] };
    },
  };
}

export function gemini(stage) {
  Object.assign(stage.env, {
    GEMINI_API_KEY: KEY,
    GOOGLE_GEMINI_BASE_URL: stage.model.url,
    GEMINI_CLI_TRUST_WORKSPACE: "true",
  });
  stage.writeJson(".gemini/settings.json", {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    security: { auth: { selectedType: "gemini-api-key" } },
  });
  return {
    name: "gemini",
    full: 700_000,
    addingRules: ["--approval-mode", "yolo"],
    working: ["--approval-mode", "yolo"],
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    create: (name, content) => ({
      tool: "write_file",
      input: { file_path: stage.path(name), content },
    }),
    async run(prompt, script, { session, flags = [] } = {}) {
      const args = [
        "-m",
        "gemini-2.5-pro",
        "-o",
        "stream-json",
        ...session ? ["--resume", session] : [],
        ...flags,
        "-p",
        prompt,
      ];
      const played = await stage.play(script, installed(".bin", "gemini"), args);
      return { ...played, session: /"session_id":"([^"]+)/.exec(played.output)?.[1] };
    },
  };
}

export function opencode(stage) {
  for (const name of ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"]) {
    stage.env[`OPENCODE_DISABLE_${name}`] = "1";
  }
  // With a plugin it tries to install its own types, and would wait out each retry.
  stage.env.npm_config_fetch_retries = "0";
  stage.writeJson(".config/opencode/opencode.json", {
    autoupdate: false,
    share: "disabled",
    model: "anthropic/scripted",
    provider: {
      anthropic: {
        options: { baseURL: `${stage.model.url}/v1`, apiKey: KEY },
        models: { scripted: { limit: { context: 200_000, output: 8000 } } },
      },
    },
  });
  return {
    name: "opencode",
    full: 199_000,
    create: (name, content) => ({ tool: "write", input: { filePath: stage.path(name), content } }),
    shell: (command) => ({ tool: "bash", input: { command, description: "run" } }),
    async run(prompt, script, { session } = {}) {
      const args = ["run", "--format", "json", ...session ? ["--session", session] : [], prompt];
      const played = await stage.play(
        script,
        installed(`opencode-${PLATFORM}`, "bin", "opencode"),
        args,
      );
      return { ...played, session: /ses_\w+/.exec(played.output)?.[0] };
    },
  };
}

export function opencode2(stage) {
  return {
    ...opencode(stage),
    create: (name, content) => ({ tool: "write", input: { path: stage.path(name), content } }),
    shell: (command) => ({ tool: "shell", input: { command } }),
    async run(prompt, script, { session } = {}) {
      const args = [
        "run",
        "--standalone",
        "--format",
        "json",
        ...session ? ["--session", session] : [],
        prompt,
      ];
      const played = await stage.play(
        script,
        installed(`@opencode/cli-${PLATFORM}`, "bin", "opencode"),
        args,
      );
      return { ...played, session: /ses_\w+/.exec(played.output)?.[0] };
    },
  };
}

export function copilot(stage) {
  Object.assign(stage.env, {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_TYPE: "anthropic",
    COPILOT_PROVIDER_BASE_URL: stage.model.url,
    COPILOT_PROVIDER_API_KEY: KEY,
    COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "100000",
    COPILOT_MODEL: "claude-sonnet-4",
  });
  return {
    name: "copilot",
    full: 99_000,
    shell: (command) => ({ tool: "bash", input: { command, description: "run" } }),
    async run(prompt, script, { session, flags = [] } = {}) {
      const args = [
        "-p",
        prompt,
        "--allow-tool",
        "shell(think:*)",
        "--output-format",
        "json",
        ...session ? [`--resume=${session}`] : [],
        ...flags,
      ];
      const played = await stage.play(
        script,
        installed(`@github/copilot-${PLATFORM}`, "copilot"),
        args,
      );
      return { ...played, session: /"sessionId":"([^"]+)/.exec(played.output)?.[1] };
    },
  };
}
