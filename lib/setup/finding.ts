/** One line of `think doctor`. */
export interface Finding {
  /** Only a `problem` makes the exit code 1. */
  level: "ok" | "note" | "problem";
  text: string;
  fix?: string;
}
