/** Tool arguments as models really send them. One reader serves every field of every tool. */
import * as z from "zod/mini";
import { ThinkError } from "./error.ts";
import { isRecord, parseJson } from "./json.ts";
import type { Warning } from "./remedy.ts";

const trimmed = z.string().check(z.trim());
const digits = z.pipe(
  trimmed.check(z.regex(/^#?\d{1,15}(\.0+)?$/)),
  z.transform((text) => Number(text.replace("#", ""))),
);
const count = z.union([z.int().check(z.nonnegative()), digits]);
const flag = z.union([
  z.boolean(),
  z.pipe(z.transform((value) => typeof value === "string" ? value.trim() : value), z.stringbool()),
  z.pipe(z.literal([0, 1]), z.transform((bit) => bit === 1)),
]);
const text = z.union([z.string(), z.pipe(z.number(), z.transform(String))]);

function isBlank(value: unknown): boolean {
  return value === null || value === undefined ||
    (typeof value === "string" && value.length < 100 && /^(null)?$/i.test(value.trim()));
}

/** Some clients send a list or an object as a string of JSON. */
function unwrapped(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) ? parseJson(value) ?? value : value;
}

/** `thoughtNumber`, `thought_number` and `ThoughtNumber` are one field. */
export function fieldKey(name: string): string {
  return name.replace(/[_-]/g, "").toLowerCase();
}

/** A field that is blank is absent. One that cannot be read is absent too, with a warning. */
export class Arguments {
  readonly #fields = new Map<string, unknown>();
  /** The names, as sent, of fields that nobody has asked for. */
  readonly #unread = new Map<string, string>();

  constructor(raw: unknown, readonly warnings: Warning[] = []) {
    const object = unwrapped(raw);
    for (const [name, value] of Object.entries(isRecord(object) ? object : {})) {
      const key = fieldKey(name);
      if (!isBlank(value) && !(Array.isArray(value) && value.length === 0)) {
        this.#unread.set(key, name);
      }
      const isCamelCase = /^[a-z][^_-]*$/.test(name);
      if (isBlank(this.#fields.get(key)) || (isCamelCase && !isBlank(value))) {
        this.#fields.set(key, value);
      }
    }
  }

  raw(name: string): unknown {
    this.#unread.delete(fieldKey(name));
    return this.#fields.get(fieldKey(name));
  }

  unread(): Iterable<string> {
    return this.#unread.values();
  }

  #parse<T>(
    name: string,
    schema: z.ZodMiniType<T>,
    value: unknown = this.raw(name),
  ): T | undefined {
    if (isBlank(value)) return undefined;
    const parsed = schema.safeParse(value);
    if (!parsed.success) this.warnings.push(`ignored ${name}: its value could not be read`);
    return parsed.data;
  }

  /** Numbers count from 1, so 0 is a way of saying none. */
  count(name: string): number | undefined {
    return this.#parse(name, count) || undefined;
  }

  flag(name: string): boolean | undefined {
    return this.#parse(name, flag);
  }

  /** A name or an id. */
  name(name: string): string | undefined {
    return this.raw(name) === 0 ? undefined : this.#parse(name, text)?.trim();
  }

  /** Words that must not be lost: whatever else was sent in their place is kept as JSON. */
  prose(name: string): string | undefined {
    const value = this.raw(name);
    if (typeof value === "string") return isBlank(value) || value.trim() === "" ? undefined : value;
    try {
      return isBlank(value) ? undefined : JSON.stringify(value);
    } catch {
      throw new ThinkError(`\`${name}\` is nested too deeply to store`, "send it as a string");
    }
  }

  requiredProse(name: string): string {
    const value = this.prose(name);
    if (value !== undefined) return value;
    throw new ThinkError(
      `\`${name}\` is missing or empty`,
      `send the call again with the text in \`${name}\``,
    );
  }

  #list(name: string, separator: RegExp): unknown[] {
    const value = unwrapped(this.raw(name));
    if (Array.isArray(value)) return value;
    return typeof value === "string" ? value.split(separator) : [value];
  }

  counts(name: string): number[] {
    return [
      ...new Set(
        this.#list(name, /[,\s]/).flatMap((item) => this.#parse(name, count, item ?? null) || []),
      ),
    ];
  }

  texts(name: string): string[] {
    return this.#list(name, /[,\n]/).flatMap((item) => this.#parse(name, text, item ?? null) ?? []);
  }
}
