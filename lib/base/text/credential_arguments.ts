/** Credentials that are known by where they stand in a command or a header. */

import type { Shape } from "./credential_shapes.ts";
import { lookOf } from "./secret_values.ts";

const ARGUMENT = /(?<=")[^"\n]{1,500}(?=")|(?<=')[^'\n]{1,500}(?=')|(?<!["'])[^\s"'`;|&]{1,500}/;
/** Flags, each with at most two words after it. Prose that only mentions the program has more. */
const OTHER_FLAGS = /(?:(?: |\\\n)+-[^\s;|&]{1,200}(?: +[^\s;|&-][^\s;|&]{0,200}){0,2}?){0,12}?/;
const NUMBER_OR_PORTS = /^\d{1,5}(?::[\d.:]+)?\.?$/;

function canBePassword(value: string): boolean {
  return lookOf(value) !== "none" && !value.startsWith("-") && !NUMBER_OR_PORTS.test(value);
}

/** The argument of a program's flag. */
function flagOf(programs: string, flag: string): Shape {
  const clue = new RegExp(programs);
  const lead =
    `(?<!--name )\\b(?:${programs})(?: [^\\s-]\\S{0,200})??${OTHER_FLAGS.source}(?: |\\\\\\n)+${flag}["']?`;
  return {
    name: "password",
    mayBeIn: (text) => clue.test(text),
    pattern: () => new RegExp(`(${lead})(?:${ARGUMENT.source})`, "g"),
    isSecret: canBePassword,
  };
}

let all: readonly Shape[] | undefined;

/** Made on first use, since most text needs none of them. */
export const argumentShapes = (): readonly Shape[] =>
  all ??= [
    flagOf("mysql(?:dump|admin)?|mariadb(?:-dump)?", "-p"),
    flagOf("sshpass|mongo(?:sh|dump|restore)|(?:docker|podman|az) login", "-p +"),
    flagOf("redis-cli|valkey-cli", "(?:-a|--pass) +"),
    {
      name: "password",
      mayBeIn: (text) => text.includes("curl"),
      pattern: () =>
        /(\bcurl\b(?:[^\n;|]|\\\n){0,500}? (?:-[a-zA-Z]{0,5}u *|--(?:proxy-)?user[ =])["']?[^\s:"']{0,200}:)[^\s"'`]{1,500}/g,
      isSecret: (value) => canBePassword(value) && !/^pass(?:word)?$/.test(value),
    },
    {
      name: "token",
      mayBeIn: (text) => /cookie/i.test(text),
      pattern: () => /(=)(?<=cookie\b[^\n]{1,400}\w=)[^\s;"'`\\]{8,4000}/gi,
      isSecret: (value) => ["hex", "random"].includes(lookOf(value)),
    },
  ];
