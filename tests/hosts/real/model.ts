/** A scripted model that speaks Anthropic's, OpenAI's and Gemini's streaming protocols. */

/** Every string in a request, however deep. */
const stringsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

const events = (list) =>
  new Response(
    list.map((event) =>
      `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
    ).join(""),
    { headers: { "content-type": "text/event-stream" } },
  );

function anthropic({ text, tool, input, tokens }, id, { model, stream }) {
  const usage = { input_tokens: tokens, output_tokens: 5 };
  const stop_reason = tool ? "tool_use" : "end_turn";
  const block = tool
    ? { type: "tool_use", id: `toolu_${id}`, name: tool, input }
    : { type: "text", text };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, usage };
  if (!stream) return Response.json({ ...message, content: [block], stop_reason });
  return events([
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    {
      type: "content_block_start",
      index: 0,
      content_block: { ...block, ...tool ? { input: {} } : { text: "" } },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: tool
        ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
        : { type: "text_delta", text },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ]);
}

function openai({ text, tool, input, tokens }, id) {
  const item = tool ? { type: "custom_tool_call", call_id: `call_${id}`, name: tool, input } : {
    type: "message",
    id: `msg_${id}`,
    role: "assistant",
    content: [{ type: "output_text", text }],
  };
  const usage = { input_tokens: tokens, output_tokens: 5, total_tokens: tokens + 5 };
  return events([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
}

function gemini({ text, tool, input, tokens }, _id, _body, path) {
  const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
  const answer = {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount: tokens,
      candidatesTokenCount: 5,
      totalTokenCount: tokens + 5,
    },
  };
  return path.includes("stream") ? events([answer]) : Response.json(answer);
}

const PROTOCOLS = [[/\/messages$/, anthropic], [/\/responses$/, openai], [
  /generateContent$/i,
  gemini,
]];

/** A host's request for a summary, one for a title or the like, or a turn of the task. */
function purposeOf(body) {
  const turns = body.messages ?? body.input ?? body.contents;
  const system = stringsIn(body.system ?? body.systemInstruction).join("\n");
  const latest = stringsIn(turns.slice(-2)).join("\n");
  const hasTools = body.tools?.length > 0 || turns.some(({ type }) => type === "additional_tools");
  const asksForSummary =
    /create a detailed summary|CONTEXT CHECKPOINT COMPACTION|detailed summary of the conversation|You MUST summarize the conversation|Update the existing checkpoint/
      .test(latest) ||
    system.includes("<state_snapshot>") ||
    (!hasTools && /summar/i.test(system) && !/title/i.test(system.slice(0, 200)));
  return asksForSummary ? "summary" : hasTools ? "turn" : "aside";
}

export const SUMMARY = "Work was under way.";

/** `script` holds its next moves: `{text}` or `{tool, input}`, with `tokens` to make the host compact. */
export function serveModel() {
  const model = { script: [], requests: [], notes: [] };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const path = new URL(request.url).pathname;
    if (/count_?tokens/i.test(path)) {
      return Response.json({ input_tokens: 1000, totalTokens: 1000 });
    }
    const [, answer] = PROTOCOLS.find(([pattern]) => pattern.test(path)) ?? [];
    if (!answer) return Response.json({}, { status: 404 });
    const body = await request.json();
    const purpose = purposeOf(body);
    model.requests.push({ purpose, body, text: stringsIn(body).join("\n") });
    const notes = purpose === "summary" ? model.notes.shift() : undefined;
    // OpenCode 2 insists on the headings of its template.
    const headings = stringsIn(body.messages?.at(-1)).join("\n").match(/^#{2,3} (?!Lasting).*/gm) ??
      [];
    const summary = `${
      headings.map((heading) => `${heading}\n- (none)\n`).join("")
    }<summary><state_snapshot>${SUMMARY}</state_snapshot>${
      notes ? `\n\n## Lasting notes\n${notes}\n` : ""
    }</summary>`;
    const move = purpose === "turn"
      ? model.script.shift()
      : { text: purpose === "summary" ? summary : "ok" };
    return answer(
      { tokens: 1000, ...move ?? { text: "Done." } },
      crypto.randomUUID().slice(0, 18),
      body,
      path,
    );
  });
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.addr.port}`,
    close: () => server.shutdown(),
  });
}
