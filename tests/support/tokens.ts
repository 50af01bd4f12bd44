import { encode } from "gpt-tokenizer/encoding/o200k_base";

/** Chain ids are random and differ in cost, so each is counted as one of the dearest. */
export const tokens = (text) => encode(text.replace(/(?<="chain":")[a-z]{6}/g, "xjzqzv")).length;
