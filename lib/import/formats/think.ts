/** Our own formats: a log, or `export --format json`, which carries one. */
import * as z from "zod/mini";
import { digest } from "../../base/hash.ts";
import { isRecord } from "../../base/json.ts";
import { LIMITS } from "../../base/limits.ts";
import { maskCredentials } from "../../base/text/credentials.ts";
import {
  bareHeader,
  type Event,
  type Header,
  isEvent,
  isHeader,
  LOST_GOAL,
} from "../../log/event.ts";
import { originOf } from "../../log/identity.ts";
import { refuseNewerFormat, withPlainTimes } from "../../log/lines.ts";
import { type FormatReader, type ImportContext, tooLarge } from "../format.ts";

const exported = z.object({
  format: z.literal("think-export"),
  log: z.array(z.unknown()),
  logDigest: z.optional(z.unknown()),
});

export function thinkReader({ skips }: ImportContext): FormatReader {
  const logs: { header: Header; events: Event[] }[] = [];
  let count = 0;

  /** The file may have been edited, or written before some shape of credential was known. */
  function masked<T extends Header | Event>(record: T): T {
    return JSON.parse(JSON.stringify(record), (_key, value: unknown) => {
      if (typeof value !== "string") return value;
      const { text, found } = maskCredentials(value.toWellFormed());
      if (found.length > 0) {
        skips.remark(`masked a credential before storing (${found.join(", ")})`);
      }
      return text;
    });
  }

  function takeRecord(record: unknown, isAsExported = false): boolean {
    const accepted = isAsExported ? <T>(value: T): T => value : masked;
    const value = withPlainTimes(record);
    refuseNewerFormat(value, "the input");
    if (isHeader(value)) return logs.push({ header: accepted(value), events: [] }) > 0;
    if (!isEvent(value)) return false;
    if (++count > 10 * LIMITS.entries) throw tooLarge("the input", "1,000,000 events");
    if (logs.length === 0) logs.push({ header: bareHeader(value.at, LOST_GOAL), events: [] });
    logs.at(-1)?.events.push(accepted(value));
    return true;
  }

  return {
    take(value): boolean {
      if (!isRecord(value)) return false;
      const { log, logDigest } =
        value.format === "think-export" && exported.safeParse(value).data || {};
      // Its texts were masked when they were stored, and later rules must not change them.
      const isAsExported = log !== undefined && logDigest === digest(JSON.stringify(log));
      log?.forEach((record, index) =>
        takeRecord(record, isAsExported) || skips.skip("it is damaged", `event ${index}`)
      );
      return log !== undefined || takeRecord(value);
    },
    finish: () =>
      logs.map(({ header, events }) => ({
        header: {
          at: header.at,
          goal: header.goal,
          total: header.total,
          goalFrom: header.goalFrom,
          source: originOf(header),
        },
        copy: { header, events },
      })),
  };
}
