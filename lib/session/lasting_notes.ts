/** The section that we ask a host's summary to end with, and reading it back as models really write it. */

/** After a manual compaction Claude Code leaves this in the context, so it must not read as an order. */
export const LASTING_NOTES_REQUEST =
  `This note is only for whoever is writing the summary, and asks nothing once that is written.
The summary should end, inside any summary tags, with a section headed "## Lasting notes", of at most 1,800 bytes. Later summaries will drop most of this one, but these lines are kept for the rest of the session. Each is one line, and opens with one of these labels, in English:
Rule: what the user said to always or never do, prefers or corrected, in their words. Not a one-off request.
Decided: a choice that stands, with its reason.
Ruled out: what was tried or proposed and dropped, and why.
Found: a fact that took work to learn.
Open: a question or a job that was put off.
No longer true: the exact opening words of an earlier lasting note that no longer holds or is settled. If part of that note still holds, that part follows as a new note.
Names and numbers stay exact. The section has only what is still true, and no account of progress. It covers an earlier summary too, but does not repeat its lasting notes.
`;

const LABELS = {
  "No longer true":
    "no longer true|withdrawn|不再(?:成立|正确|适用)|已失效|nicht mehr (?:wahr|gültig)|plus vrai|ya no es cierto",
  "Ruled out":
    "ruled[ -]out|dead ends?|rejected|已?排除|除外|ausgeschlossen|verworfen|écarté|exclu|descartado",
  "Rule": "rules?|规则|規則|ルール|regel|règle|regla|regra",
  "Decided": "decided|decisions?|已?决定|決定|entschieden|décidé|decidido",
  "Found": "found|findings?|已?发现|発見|gefunden|trouvé|constat|encontrado|hallazgo",
  "Open": "open(?: questions?| items?)?|待办|未决|未解決|offen|ouvert|en suspens|abierto|pendiente",
} as const;
export type NoteLabel = keyof typeof LABELS;

export interface LastingNote {
  /** Absent where the model used a label that we do not know. It is then part of the text. */
  label?: NoteLabel;
  text: string;
}

const HEADING =
  /^[\s#*_<\d.)-]*(?:lasting[ _-]notes|(?:持久|长期|永久)(?:笔记|备注|记录)|dauerhafte notizen|notes durables|notas duraderas)(?: ?\(.*\))?[\s*_>:：]*$/i;
const BULLET = /^\s*(?:[-*+•]|\d{1,2}[.)])\s+/;
const LABEL_GROUPS = Object.values(LABELS).map((words) => `(${words})`).join("|");
/** A label, with any emphasis and any remark in brackets, and then a colon, a dash or nothing. */
const LABELLED = new RegExp(
  `^[\\s#*_\`]*(?:${LABEL_GROUPS})(?: ?\\([^)]*\\))?[*_\`]*(?: ?[:：]| [-–—] |\\s*$)[*_\`]*\\s*`,
  "i",
);
const UNKNOWN_LABEL = /^[^.:：]{1,24}[:：]/;
const SECTION_END = /^\s*(?:#{1,6} |<\/|-{3,}\s*$)|^\d+\. [^:]{3,40}:\s*$/;
const NOTHING = /^\W*(?:none|n\/a|nothing|无)\W*$/i;

function labelled(line: string): LastingNote | undefined {
  const match = LABELLED.exec(line.replace(BULLET, ""));
  if (!match) return undefined;
  const labels = Object.keys(LABELS) as NoteLabel[];
  const label = labels.find((_, index) => match[index + 1] !== undefined);
  return { label, text: match.input.slice(match[0].length).trim() };
}

/** The note that a withdrawal quotes. It may give that note's label, inside any quotation marks. */
export function quotedNote(withdrawal: string): LastingNote {
  const [quote = ""] = /^["“「]/.exec(withdrawal) ?? [];
  const note = labelled(withdrawal.slice(quote.length));
  return note ? { label: note.label, text: quote + note.text } : { text: withdrawal };
}

export function noteLine({ label, text }: LastingNote): string {
  return label ? `${label}: ${text}` : text;
}

/** Where the section's heading is, or -1. A translated one is known by the labelled lines under it. */
function headingAmong(lines: readonly string[]): number {
  const heading = lines.findLastIndex((line) => HEADING.test(line));
  if (heading >= 0) return heading;
  const lastHeading = lines.findLastIndex((line) => /^#{1,6} /.test(line));
  const rest = lines.slice(lastHeading + 1).filter((line) =>
    line.trim() !== "" && !line.startsWith("</")
  );
  return rest.every((line) => labelled(line)?.text) ? lastHeading : -1;
}

/** A summary as the lines of that section, and all the others. */
function split(summary: string): { section: string[]; others: string[] } {
  const lines = summary.split(/\r?\n/);
  const heading = headingAmong(lines);
  if (heading < 0) return { section: [], others: lines };
  const rest = lines.slice(heading + 1).filter((line) => line.trim() !== "");
  const end = rest.findIndex((line) => SECTION_END.test(line) && !labelled(line));
  const section = end < 0 ? rest : rest.slice(0, end);
  return { section, others: [...lines.slice(0, heading), ...rest.slice(section.length)] };
}

export function withoutLastingNotes(summary: string): string {
  return split(summary).others.join("\n");
}

export function lastingNotesIn(summary: string): LastingNote[] {
  const notes: LastingNote[] = [];
  /** A label on a line of its own heads the lines under it. */
  let group: NoteLabel | undefined;
  for (const line of split(summary).section) {
    const note = labelled(line);
    const last = notes.at(-1);
    const isContinuation = !group && /^\s{2}/.test(line) && !BULLET.test(line);
    if (note) {
      group = note.text ? undefined : note.label;
      if (note.text) notes.push(note);
    } else if (last && isContinuation) last.text += ` ${line.trim()}`;
    else if (group || BULLET.test(line) || UNKNOWN_LABEL.test(line)) {
      notes.push({ label: group, text: line.replace(BULLET, "").trim() });
    }
  }
  return notes.filter(({ text }) => !NOTHING.test(text));
}
