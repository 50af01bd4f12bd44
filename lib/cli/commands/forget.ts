import { ThinkError } from "../../base/error.ts";
import { asLines, nameOf, oneLine } from "../../base/text/safe.ts";
import { shellWord } from "../../base/text/wording.ts";
import { chainOfSession } from "../../operations/handover.ts";
import { indexSessions } from "../../recall/session_index.ts";
import { setForgotten } from "../../store/forgotten.ts";
import { sessionNamed } from "../../transcripts/project_sessions.ts";
import { defineCommand } from "./command.ts";

export const forget = defineCommand({
  name: "forget",
  summary: "Keep a past session out of everything that think shows",
  details: "The host's own file is left alone, and so is a chain that the session wrote.",
  params: {
    session: {
      type: "text",
      positional: true,
      required: true,
      value: "SESSION",
      help: "The start of the host's id, as `think sessions` lists it",
    },
    undo: { type: "switch", help: "Show it again" },
  },
  examples: ["think forget 4f2a91c0", "think forget 4f2a91c0 --undo"],
  async run({ session, undo }, workspace) {
    const { stateFolder } = workspace.places;
    if (!stateFolder) {
      throw new ThinkError("neither HOME nor XDG_STATE_HOME is set", { do: "setStateFolder" });
    }
    const { id } = await sessionNamed(workspace, session, "withForgotten");
    setForgotten(stateFolder, id, !undo);
    if (undo) return `Session ${nameOf(id)} is shown again.\n`;
    // This drops its terms from the index.
    await indexSessions(workspace, { isWanted: () => false });
    const { chain } = await chainOfSession(workspace, id) ?? {};
    return asLines([
      `Session ${nameOf(id)} is forgotten, until \`think forget ${
        oneLine(shellWord(session))
      } --undo\`. The host still has its file.`,
      ...chain ? [`Its chain is kept: \`think rm ${chain}\` deletes that.`] : [],
    ]);
  },
});
