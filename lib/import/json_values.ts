/**
 * A stream of bytes as JSON values, whether it is one document, JSON Lines, or pretty-printed lines.
 * Our own, because a streaming parser stops at the first damaged line.
 */
import { concatBytes } from "../base/bytes.ts";
import { isRecord, jsonFault, parseJson } from "../base/json.ts";
import { LIMITS, MIB } from "../base/limits.ts";
import { badEncoding, decoderFor, decodeText } from "../base/text/decode.ts";
import { withLineFeeds } from "../log/lines.ts";
import { splitLines, TOO_LONG } from "../platform/lines.ts";
import { tooLarge } from "./format.ts";

export type Piece =
  | { value: unknown; place: string }
  /** A line that holds no JSON value. */
  | { fault: string; place: string; isBadEncoding?: boolean };

const SNIFF_BYTES = MIB;
const MOST_BLANK_LINES = 1_000_000;

async function* asUtf8(
  chunks: AsyncIterable<Uint8Array>,
  decoder: TextDecoder,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
  }
}

async function* withPlainLineEnds(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield withLineFeeds(chunk);
}

/** Whether a value runs over several lines, going by how the input starts. */
function spansLines(start: string): boolean {
  const [first = "", second] = start.split(/[\r\n]/).map((line) => line.trim()).filter((line) =>
    line !== ""
  );
  if (second === undefined || !/^[[{]/.test(first) || parseJson(first) !== undefined) return false;
  return /[[{,:]$/.test(first) || !isRecord(parseJson(second));
}

async function* documentValues(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<Piece> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > LIMITS.importDocumentBytes) {
      throw tooLarge(name, "256 MiB for one JSON document");
    }
    parts.push(chunk);
  }
  const text = decodeText(concatBytes(parts.splice(0)), name).trim();
  const value = parseJson(text);
  if (value !== undefined) return yield { value, place: "the document" };
  // JSON Lines after `jq .`: each value opens and closes at the start of a line.
  const texts = text.split(/(?<=^[}\]])\s*\n(?=[[{])/m);
  for (const [index, piece] of texts.entries()) {
    const value = parseJson(piece);
    const place = `value ${index + 1}`;
    yield value === undefined ? { fault: jsonFault(piece), place } : { value, place };
  }
}

function lineFault(line: string): string {
  return /^[[{]/.test(line) ? jsonFault(line) : "it is not JSON";
}

async function* lineValues(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  mayBeDocument: boolean,
): AsyncGenerator<Piece> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const lineLimit = "64 MiB for one line of JSON Lines";
  let number = 0;
  let blank = 0;
  let firstBytes: number | undefined;
  // A whole document may come on one line, so the first may be longer if nothing follows it.
  const isOnlyLineSoFar = (): boolean => firstBytes === undefined && mayBeDocument;
  for await (
    const bytes of splitLines(
      chunks,
      () => isOnlyLineSoFar() ? LIMITS.importDocumentBytes : LIMITS.importLineBytes,
    )
  ) {
    if (bytes === TOO_LONG) {
      throw tooLarge(name, isOnlyLineSoFar() ? "256 MiB for one JSON document" : lineLimit);
    }
    const place = `line ${++number}`;

    let line: string;
    try {
      line = decoder.decode(bytes).trim();
    } catch {
      // A write that was cut off can split a character; a finished line cannot.
      const isFinished = /[}\]]\s*$/.test(new TextDecoder().decode(bytes.subarray(-8)));
      yield {
        fault: isFinished ? badEncoding("it").message : "it is cut off",
        place,
        isBadEncoding: isFinished,
      };
      continue;
    }
    if (line === "") {
      if (++blank > MOST_BLANK_LINES) {
        throw tooLarge(name, "1,000,000 blank lines in a row");
      }
      continue;
    }
    if ((firstBytes ?? 0) > LIMITS.importLineBytes) throw tooLarge(name, lineLimit);
    [blank, firstBytes] = [0, firstBytes ?? bytes.length];

    const value = /^[[{]/.test(line) ? parseJson(line) : undefined;
    yield value === undefined ? { fault: lineFault(line), place } : { value, place };
  }
}

export async function* jsonValues(
  source: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<Piece> {
  const chunks = source[Symbol.asyncIterator]();
  const head: Uint8Array[] = [];
  for (let size = 0; size < SNIFF_BYTES;) {
    const next = await chunks.next();
    if (next.done) break;
    head.push(next.value);
    size += next.value.length;
  }
  const opening = concatBytes(head);
  const start = decoderFor(opening).decode(opening).trimStart();
  if (/^[[{]\0|^\0[[{]/.test(start)) throw badEncoding(name);
  const bytes = (async function* (): AsyncGenerator<Uint8Array> {
    yield* head.splice(0);
    yield* { [Symbol.asyncIterator]: () => chunks };
  })();
  // UTF-8 stays as bytes, so that one bad line costs that line alone.
  const decoder = decoderFor(opening);
  const all = withPlainLineEnds(decoder.encoding === "utf-8" ? bytes : asUtf8(bytes, decoder));
  yield* spansLines(start) ? documentValues(all, name) : lineValues(all, name, /^[[{]/.test(start));
}
