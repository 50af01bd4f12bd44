import { encode } from "gpt-tokenizer/encoding/o200k_base";

export const tokens = (text) => encode(text).length;
