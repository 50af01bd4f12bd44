import { defineCommand } from "./command.ts";

export const doctor = defineCommand({
  name: "doctor",
  summary: "Check the store, the current chain and each host's setup",
  details: "Each finding comes with its fix. It exits 1 if something is broken.",
  params: {},
  examples: ["think doctor"],
  async run(_input, workspace, context) {
    const { runDoctor } = await import("../../setup/doctor.ts");
    return runDoctor(workspace, context);
  },
});
