/** `think mcp`: the tools and resources, served by the official SDK. */
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool as Listing,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { asThinkError } from "../base/error.ts";
import { Arguments } from "../base/lenient.ts";
import { worded } from "../base/remedy.ts";
import { oneLine, toJson } from "../base/text/safe.ts";
import { quote } from "../base/text/wording.ts";
import { stringField } from "../hosts/hook_event.ts";
import { MCP_CLIENT } from "../log/authors.ts";
import { reuniteChains } from "../operations/reunite.ts";
import type { CommandContext, Context } from "../platform/context.ts";
import { noteHostSession } from "../store/host_process.ts";
import type { Selection } from "../store/workspace.ts";
import { VERSION } from "../version.ts";
import { Connection } from "./connection.ts";
import { FRACTAL_TOOLS } from "./fractal_tools.ts";
import { recallThinking } from "./recall_tool.ts";
import { MIME_TYPE, readResource, RESOURCE_TEMPLATES, RESOURCES } from "./resources.ts";
import { resumeThinking, sequentialThinking } from "./sequential_tools.ts";
import type { Tool } from "./tool.ts";
import { StdioTransport } from "./transport.ts";
import { MCP_WORDING } from "./wording.ts";

export const TOOLS: readonly Tool[] = [
  sequentialThinking,
  ...FRACTAL_TOOLS,
  resumeThinking,
  recallThinking,
];

function listingOf({ name, description, fields, required, isReadOnly }: Tool): Listing {
  return {
    name,
    description,
    inputSchema: { type: "object", properties: fields, required },
    // What is left unsaid defaults to the truth for a tool that writes: not read-only, not idempotent.
    annotations: isReadOnly
      ? { readOnlyHint: true, openWorldHint: false }
      : { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  };
}

function explain(thrown: unknown): string {
  const error = asThinkError(thrown);
  return `${error.message}\nhint: ${worded(error.hint, MCP_WORDING)}`;
}

export async function callTool(
  tool: Tool,
  raw: unknown,
  connection: Connection,
): Promise<CallToolResult> {
  try {
    connection.beginCall();
    await reuniteChains(connection.workspace);
    const args = new Arguments(raw);
    const result = await tool.call(args, connection);
    connection.workspace.backUp();
    const warning = connection.workspace.warningOf(args.warnings);
    const rules = await connection.takeRulesNews();
    if (typeof result === "string") {
      return {
        content: [{
          type: "text",
          text: result + (warning ? `warning: ${oneLine(warning)}\n` : "") + (rules ?? ""),
        }],
      };
    }
    const value = { ...result, ...warning ? { warning } : {}, ...rules ? { rules } : {} };
    const content: CallToolResult["content"] = [{ type: "text", text: toJson(value) }];
    return tool.isStructured ? { content, structuredContent: value } : { content };
  } catch (error) {
    return { content: [{ type: "text", text: explain(error) }], isError: true };
  }
}

type Serial = <T>(work: () => Promise<T>) => Promise<T>;

/** Calls run one at a time, in the order sent: a thought's place depends on the one before. */
function serial(): Serial {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/** The connection that a request belongs to, by its `_meta`. */
type Connections = (meta: Record<string, unknown> | undefined) => Connection;

/** One server may be serving several conversations, and some clients name theirs in each request. */
function connections(context: Context, selection: Selection): Connections {
  const known = new Map<string | undefined, Connection>();
  let latest: string | undefined;
  return (meta) => {
    const id = latest =
      stringField(meta?.threadId ?? meta?.["vscode.conversationId"] ?? meta?.["openai/session"])
        ?.trim() ?? latest;
    const sessionIds = id === undefined
      ? context.sessionIds
      : () => [{ variable: "_meta.threadId", id }];
    const connection = known.get(id) ?? new Connection({ ...context, sessionIds }, selection);
    known.set(id, connection);
    return connection;
  };
}

function createServer(
  tools: readonly Tool[],
  connectionOf: Connections,
  oneAtATime: Serial,
): Server {
  // The low-level server: the high-level one rejects arguments before we could read them leniently.
  const server = new Server({ name: "think", version: VERSION }, {
    capabilities: { tools: {}, resources: {} },
  });
  server.setRequestHandler("tools/list", () => ({ tools: tools.map(listingOf) }));
  server.setRequestHandler("tools/call", ({ params }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (tool) return oneAtATime(() => callTool(tool, params.arguments, connectionOf(params._meta)));
    const known = tools.map(({ name }) => name).join(", ");
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no tool ${quote(params.name)}; there are ${known}`,
    );
  });
  server.setRequestHandler("resources/list", () => ({ resources: RESOURCES }));
  server.setRequestHandler(
    "resources/templates/list",
    () => ({ resourceTemplates: RESOURCE_TEMPLATES }),
  );
  server.setRequestHandler(
    "resources/read",
    ({ params: { uri, _meta } }) =>
      oneAtATime(async () => {
        try {
          const connection = connectionOf(_meta);
          connection.beginCall();
          return {
            contents: [{
              uri,
              mimeType: MIME_TYPE,
              text: toJson(await readResource(uri, connection)),
            }],
          };
        } catch (error) {
          throw new ProtocolError(ProtocolErrorCode.InvalidParams, explain(error));
        }
      }),
  );
  return server;
}

export async function serve(
  context: CommandContext,
  options: Selection & { tools?: string },
): Promise<void> {
  const connectionOf = connections({
    ...context,
    wording: MCP_WORDING,
    anonymously: MCP_CLIENT,
    outlivesSessions: true,
    // Claude Code names the project; a server may be started from anywhere.
    cwd: () => context.env("CLAUDE_PROJECT_DIR") ?? context.cwd(),
  }, options);
  // A wrong --chain should stop the server now, where a person will see it.
  const { workspace } = connectionOf(undefined);
  await workspace.pinned(options);
  noteHostSession(workspace, false);
  const tools = TOOLS.filter(({ families }) =>
    options.tools === undefined || families.some((family) => family === options.tools)
  );
  const oneAtATime = serial();
  const transport = new StdioTransport(context.stdin, context.stdout);
  serveStdio(() => createServer(tools, connectionOf, oneAtATime), { transport });
  await transport.run();
  await oneAtATime(() => Promise.resolve());
}
