/** How a tool declares itself. Every token of its definition is paid for on every turn. */
import type { Arguments } from "../base/lenient.ts";
import type { Connection } from "./connection.ts";

/** Flat, with one type a field: Gemini rejects `$ref`, `anyOf` and lists of types. */
export type Field = {
  type: "string" | "integer" | "boolean" | "array" | "object";
  description?: string;
  enum?: string[];
  items?: Field;
  properties?: Record<string, Field>;
};

export interface Tool {
  name: string;
  /** The values of `--tools` that leave it in. */
  families: readonly ("sequential" | "fractal")[];
  description: string;
  fields: Record<string, Field>;
  required?: string[];
  isReadOnly?: true;
  /** Whether the result also goes in `structuredContent`. */
  isStructured?: true;
  /** Text, or a value for compact JSON. Anything in `args.warnings` is added to it. */
  call(args: Arguments, connection: Connection): Promise<string | object>;
}

export const STRING: Field = { type: "string" };
export const INTEGER: Field = { type: "integer" };
export const BOOLEAN: Field = { type: "boolean" };
