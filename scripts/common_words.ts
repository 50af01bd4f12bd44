/**
 * Writes lib/recall/common_words.ts. The order comes from the cl100k_base tokeniser, whose tokens are
 * numbered by how often they came up in prose and code. The lists here mend it for our trade.
 */
import { decode } from "gpt-tokenizer/encoding/cl100k_base";
import { join } from "../lib/platform/path.ts";
import { termsOf } from "../lib/base/text/terms.ts";
import { ROOT, script } from "./shell.ts";

export const COMMON_WORDS_FILE = join(ROOT, "lib/recall/common_words.ts");

const TOKENS = 100_000;
/** Listing words that are rarer than the token of this number found no more notes. */
const RAREST = 10_000;
/** The listed words count as being as common as the tokens of these numbers. */
const [EVERYDAY_TOKEN, TRADE_TOKEN] = [300, 2000];
/** The tokens before this one are single bytes. */
const FIRST_WORD_TOKEN = 256;
/** Common on the web, and nowhere else. */
const SPAM =
  /^(?:sex|por[nr]|anal[ei]?$|f.ck|cock|sh.t$|nud|pus+y|escort|xxx|milf|erot|massage?s?$|tits|rap(?:e|ed|ing)$|ass$)/;

/** Words that any two messages may share, and words that any two about software may. */
const EVERYDAY = `
  add new use make get set put go going keep try want need like look see check run fix change
  update remove move switch replace write read show find work start stop back first next last one
  two way thing time today good bad better think know help sure right take give turn code file
  test error bug issue problem fail build commit push branch user app project function line value
  name case data default could quick small big call page open long simple every few many lot bit
  since because using used already done wrong idea plan someone somebody something nothing
  anything anyone nobody everything everyone everybody everywhere anywhere somewhere anyway always
  never often sometimes usually probably actually rather quite pretty almost enough though
  although however otherwise afterwards meanwhile under above below between around across along
  through during within against away behind three four five six seven eight nine ten twenty
  hundred half couple several become seem say said tell told ask guess wonder suppose hope happy
  thanks explain understand investigate settle improve tomorrow yesterday morning week monday
  friday weekend currently finally properly exactly separately vs etc`;
const TRADE = `
  typescript javascript python readme changelog refactor lint linter eslint prettier typo
  docstring repo github pr ci cli api ui json yaml css html npm git rebase merge diff config env
  dev prod staging backend frontend endpoint rename helper util src lib ts js py tsx md stacktrace
  traceback typeerror undefined null unused tidy cleanup todo dependency dependencies bump
  deprecated tooltip dropdown navbar sidebar checkbox dashboard workflow docs async await param
  arg args enum boolean localhost flaky fixture mock debug refactoring codebase module schema
  migration conflict
  java kotlin swift rust golang ruby php dart scala elixir node nodejs react vue angular svelte
  django flask rails laravel spring flutter electron android ios iphone macos linux windows docker
  kubernetes terraform aws postgres mysql sql graphql gradle maven cargo pip webpack vite jest
  vitest pytest playwright xcode chrome safari firefox browser mobile desktop server client
  database admin login button footer header icon logo theme colour color screenshot`;

/** The small words of German, Spanish, French, Portuguese, Italian and Russian. */
const FOREIGN = `
  der die das den dem des ein eine einen einem einer und oder aber nicht kein keine ist sind war
  wird werden hat haben kann muss soll bitte ich wir sie es zu mit von für auf aus bei nach im
  auch noch nur wie warum wenn dass sich el la los las un una del al y o pero que por para con sin
  en son está se lo su más como cuando porque hay puedes favor este esta le les une du et ou mais
  ne pas est sont dans sur avec sans pour qui ce cette il je nous vous au aux plus pourquoi peux
  os um uma da dos na não em com ao foi você isso gli di della che non per sono anche questo и в
  на не что с по это как к из у за но для от о мы я он она они бы же если или так уже все при
  почему можно нужно пожалуйста`;

function commonStems(): string[] {
  const shares = new Map<string, number>();
  for (let token = FIRST_WORD_TOKEN; token < TOKENS; token++) {
    const word = /^ ([a-z]{2,})$/.exec(decode([token]))?.[1] ?? "";
    if (SPAM.test(word)) continue;
    for (const stem of termsOf(word)) shares.set(stem, (shares.get(stem) ?? 0) + 1 / token);
  }
  for (
    const [words, token] of [[EVERYDAY + FOREIGN, EVERYDAY_TOKEN], [TRADE, TRADE_TOKEN]] as const
  ) {
    for (const stem of termsOf(words)) shares.set(stem, Math.max(shares.get(stem) ?? 0, 1 / token));
  }
  return [...shares].filter(([, share]) => share >= 1 / RAREST).sort((a, b) => b[1] - a[1])
    .map(([stem]) => stem);
}

export function commonWordsModule(): string {
  const lines = commonStems().join(" ").replace(/(.{1,100})(?: |$)/g, "$1\n");
  return "// `deno task words` writes this file.\n\n/** Stems, the commonest first. */\n" +
    `export const COMMON_WORDS = \`\n${lines}\`;\n`;
}

if (import.meta.main) {
  await script(() => Deno.writeTextFile(COMMON_WORDS_FILE, commonWordsModule()));
}
