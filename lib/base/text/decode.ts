import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { ThinkError } from "../error.ts";

export function badEncoding(subject: string): ThinkError {
  return new ThinkError(
    `${subject} is neither UTF-8 nor UTF-16 with a BOM`,
    "convert it to UTF-8, for example with `iconv -f windows-1252 -t utf-8`",
  );
}

/** The Encoding Standard's decoder for a text that starts with these bytes. */
export function decoderFor(start: Uint8Array, options?: TextDecoderOptions): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? "utf-8", options);
}

/** Refuses what it cannot decode, since a replacement would store the wrong words. */
export function decodeText(bytes: Uint8Array, subject: string): string {
  try {
    return decoderFor(bytes, { fatal: true }).decode(bytes);
  } catch {
    throw badEncoding(subject);
  }
}
