/**
 * Checks that are types too. Other input is checked with zod; these run on every line in every
 * command, where loading and running zod would be most of the time that we add.
 */
import { isRecord } from "../base/json.ts";

export type Check<T> = (value: unknown) => value is T;
export type Checked<C> = C extends Check<infer T> ? T : never;

type Fields = Record<string, Check<unknown>>;
type Shaped<Required extends Fields, Optional extends Fields> =
  & { [Key in keyof Required]: Checked<Required[Key]> }
  & { [Key in keyof Optional]?: Checked<Optional[Key]> };

export const isText = (value: unknown): value is string => typeof value === "string";
export const isTrue = (value: unknown): value is true => value === true;

export function between(least: number, most: number): Check<number> {
  return (value): value is number =>
    typeof value === "number" && value >= least && value <= most && value % 1 === 0;
}

export function matching(pattern: RegExp): Check<string> {
  return (value): value is string => typeof value === "string" && pattern.test(value);
}

export function oneOf<const T>(...values: readonly T[]): Check<T> {
  return (value): value is T => values.includes(value as T);
}

export function either<A, B>(one: Check<A>, other: Check<B>): Check<A | B> {
  return (value) => one(value) || other(value);
}

export function listOf<T>(check: Check<T>): Check<T[]> {
  return (value) => Array.isArray(value) && value.every(check);
}

const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;

/** Scalar fields that we do not know are let through, so that a later release may add some. */
export function shape<Required extends Fields, Optional extends Fields>(
  required: Required,
  optional: Optional,
): Check<Shaped<Required, Optional>> {
  const checks: Fields = Object.assign(Object.create(null), optional, required);
  const requiredKeys = Object.keys(required);
  return (value): value is Shaped<Required, Optional> => {
    if (!isRecord(value)) return false;
    for (const key in value) if (!(checks[key] ?? isScalar)(value[key])) return false;
    for (let index = 0; index < requiredKeys.length; index++) {
      if (value[requiredKeys[index] ?? ""] === undefined) return false;
    }
    return true;
  };
}
