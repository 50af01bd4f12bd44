import { ThinkError } from "./error.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** UTF-16 is told by its BOM, as PowerShell and Notepad write it. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

export function badEncoding(subject: string): ThinkError {
  return new ThinkError(
    `${subject} is neither UTF-8 nor UTF-16 with a BOM`,
    "convert it to UTF-8, for example with `iconv -f windows-1252 -t utf-8`",
  );
}

/** Refuses other encodings, since guessing would store the wrong words. */
export function decodeText(bytes: Uint8Array, subject: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw badEncoding(subject);
  }
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1 && parts[0]) return parts[0];
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}
