/** The one line that tells a model when to use the skill, which does not always fire alone. */

export const INSTRUCTION =
  "For long debugging, design or research work, record your reasoning with the `think` skill; " +
  "after compaction, run `think resume` unless its brief is there.";

export const INSTRUCTION_MARK = "<!-- think setup -->";
