import { asLines, jsonLine, oneLine } from "../../base/text/safe.ts";
import { statusOf, stepCount } from "../../chain/chain.ts";
import { chainRow } from "../../chain/labels.ts";
import { listChains } from "../../store/catalog.ts";
import { defineCommand, JSON_FLAG } from "./command.ts";

export const list = defineCommand({
  name: "list",
  summary: "List this project's chains, last written first",
  details: "A * marks the current chain.",
  params: {
    all: { type: "switch", help: "Every project's chains" },
    json: JSON_FLAG,
  },
  examples: ["think list", "think list --all --json"],
  async run({ all, json }, workspace, { notice }) {
    const chains = await listChains(await workspace.paths(all), notice);
    const currentPath = (await workspace.chosen({}))?.path;
    if (json) {
      return jsonLine(chains.map((chainHead) => ({
        chain: chainHead.header.chain,
        goal: chainHead.header.goal,
        status: statusOf(chainHead),
        steps: stepCount(chainHead),
        updatedAt: chainHead.updatedAt,
        path: chainHead.path,
        current: chainHead.path === currentPath,
      })));
    }
    if (chains.length === 0) {
      notice(`no chains${all ? "" : " in this project"} yet; \`think new GOAL\` starts one`);
    }
    return asLines(chains.map((chainHead) => {
      const project = all && chainHead.header.project
        ? `  (${oneLine(chainHead.header.project)})`
        : "";
      return `${chainHead.path === currentPath ? "*" : " "} ${chainRow(chainHead)}${project}`;
    }));
  },
});
