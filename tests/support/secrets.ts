/** Made-up credentials, put together at run time so that no scanner takes this file for a leak. */
export const body = (length) => "Ab3dEf6hIj9kLm2nOp5qRs8tUv1wXy4z".repeat(4).slice(0, length);
const marker = (word) => `-----${word} RSA ${"PRIVATE"} KEY-----`;

export const SECRETS = {
  aws: "AKIA" + "J7Q2X9ZL4MNB6VC3",
  github: "ghp" + `_${body(36)}`,
  githubFineGrained: "github" + `_pat_${body(60)}`,
  slack: "xoxb" + `-1234567890-${body(24)}`,
  openai: "sk" + `-proj-${body(48)}`,
  openaiOld: "sk" + `-${body(48)}`,
  anthropic: "sk" + `-ant-api03-${body(80)}`,
  privateKey: `${marker("BEGIN")}\n${body(64)}\n${body(20)}==\n${marker("END")}`,
  cutOffKey: `${marker("BEGIN")}\n${body(64)}\n${body(40)}`,
};

export const KEY_MARKER = marker("BEGIN");
