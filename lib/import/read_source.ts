/** One file's bytes to the chains in it. Formats are told apart by content. */
import { ThinkError } from "../base/error.ts";
import { isRecord } from "../base/json.ts";
import { badEncoding } from "../base/text/decode.ts";
import type { FormatReader, ImportContext, Incoming } from "./format.ts";
import { callsReader } from "./formats/calls.ts";
import { fractalTreeReader } from "./formats/fractal_tree.ts";
import { savedSessionReader } from "./formats/saved_sessions.ts";
import { thinkReader } from "./formats/think.ts";
import { thoughtboxReader } from "./formats/thoughtbox.ts";
import { transcriptReader } from "./formats/transcript.ts";
import { jsonValues } from "./json_values.ts";

/** A value goes to the first that takes it. */
const READERS = [
  thinkReader,
  thoughtboxReader,
  savedSessionReader,
  fractalTreeReader,
  callsReader,
  transcriptReader,
];

/** A file in which this many values mean nothing to any reader is not read to its end. */
const MOST_STRANGERS = 200;

const EXPECTED =
  "expected a think export or log, sequentialthinking calls (JSON Lines or an array), " +
  "thedotmack's or arben-adm's files, a Thoughtbox session, a fractal tree, or an agent host's transcript";

function unknownFormat(name: string, first: { value: unknown } | { fault: string }): ThinkError {
  if ("fault" in first) {
    return new ThinkError(`${name} is in no known format: ${first.fault}`, EXPECTED);
  }
  const { value } = first;
  const isShown = isRecord(value) && "chain" in value && "steps" in value;
  return new ThinkError(
    `${name} is in no known format`,
    isShown
      ? "`think show --json` leaves things out; `think export --format json` can be imported"
      : EXPECTED,
  );
}

export async function readSource(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  context: ImportContext,
): Promise<Incoming[]> {
  const readers = READERS.map((create) => create(context));
  let chosen: FormatReader | undefined;
  let firstStranger: { value: unknown } | { fault: string } | undefined;
  let strangers = 0;
  const passOver = (stranger: { value: unknown } | { fault: string }, place: string): void => {
    firstStranger ??= stranger;
    if (!chosen && ++strangers > MOST_STRANGERS) throw unknownFormat(name, firstStranger);
    context.skips.skip(
      "fault" in stranger ? stranger.fault : "it is in no known format",
      place,
    );
  };
  const offer = (value: unknown, place: string): void => {
    // A transcript can hold records that look like anything.
    const taker = (chosen?.isMachineWritten ? [chosen] : readers).find((reader) =>
      reader.take(value, place)
    );
    if (taker) chosen ??= taker;
    else passOver({ value }, place);
  };
  for await (
    const piece of jsonValues(chunks, name)
  ) {
    if ("fault" in piece) {
      if (piece.isBadEncoding && !chosen?.isMachineWritten) {
        throw badEncoding(`${piece.place} of ${name}`);
      }
      passOver(piece, piece.place);
    } else if (Array.isArray(piece.value)) {
      piece.value.forEach((value, index) => offer(value, `item ${index + 1}`));
    } else {
      offer(piece.value, piece.place);
    }
  }
  if (!chosen && firstStranger) throw unknownFormat(name, firstStranger);
  return readers.flatMap((reader) => reader.finish());
}
