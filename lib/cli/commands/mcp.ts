import { defineCommand, SELECTION } from "./command.ts";

export const mcp = defineCommand({
  name: "mcp",
  summary: "Serve the sequential-thinking and fractal-thinking tools over MCP on stdio",
  details: "It writes the same records as the other commands, and ends when stdin closes. " +
    "--chain or --file pins one chain, which is then only appended to.",
  params: {
    tools: {
      type: "text",
      value: "FAMILY",
      choices: ["sequential", "fractal"],
      help: "Offer one family of tools, to save tokens",
    },
    ...SELECTION,
  },
  examples: ["think mcp", "think mcp --tools sequential"],
  async run(input, _workspace, context) {
    const { serve } = await import("../../mcp/server.ts");
    await serve(context, input);
    return "";
  },
});
