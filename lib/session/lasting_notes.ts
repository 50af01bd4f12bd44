/** The section that we ask a host's summary to end with, and reading it back as models really write it. */

export const LASTING_NOTES_REQUEST =
  `End the summary, inside any summary tags, with a section headed "## Lasting notes", of at most 1,800 bytes. Later summaries will drop most of this one, but these lines are kept for the rest of the session. Write one line each, opening with one of these labels, in English:
Rule: what the user told you to always or never do, prefers or corrected, in their words. Not a one-off request.
Decided: a choice that stands, with its reason.
Ruled out: what was tried or proposed and dropped, and why.
Found: a fact that took work to learn.
Open: a question or a job that was put off.
Keep names and numbers exact. Give only what is still true, and no account of progress. Cover an earlier summary too, but do not repeat its lasting notes. If one of those no longer holds or is settled, write "No longer true:" and its opening words.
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
const LABELLED = new RegExp(
  `^[\\s#*_\`]*(?:${
    Object.values(LABELS).map((words) => `(${words})`).join("|")
  })(?: ?\\([^)]*\\))?[*_\`]*(?: ?[:：]| [-–—] |\\s*$)[*_\`]*\\s*`,
  "i",
);
const SECTION_END = /^\s*(?:#{1,6} |<\/|-{3,}\s*$)|^\d+\. [^:]{3,40}:\s*$/;

function labelled(line: string): LastingNote | undefined {
  const match = LABELLED.exec(line.replace(BULLET, ""));
  const label = (Object.keys(LABELS) as NoteLabel[]).find((_, index) =>
    match?.[index + 1] !== undefined
  );
  return match ? { label, text: match.input.slice(match[0].length).trim() } : undefined;
}

/** Where the section starts: under its heading or, if that was translated, at a last run of labelled lines. */
function startOfNotes(lines: readonly string[]): number | undefined {
  const heading = lines.findLastIndex((line) => HEADING.test(line));
  if (heading >= 0) return heading + 1;
  const last = lines.findLastIndex((line) => /^#{1,6} /.test(line));
  const rest = lines.slice(last + 1).filter((line) => line.trim() !== "" && !line.startsWith("</"));
  return last >= 0 && rest.length > 0 && rest.every((line) => labelled(line)?.text)
    ? last + 1
    : undefined;
}

/** `undefined` if the summary has no such section. */
export function lastingNotesIn(summary: string): LastingNote[] | undefined {
  const lines = summary.split(/\r?\n/);
  const start = startOfNotes(lines);
  if (start === undefined) return undefined;
  const notes: LastingNote[] = [];
  /** A label on a line of its own heads the lines under it. */
  let group: NoteLabel | undefined;
  for (const line of lines.slice(start).filter((line) => line.trim() !== "")) {
    const note = labelled(line);
    const last = notes.at(-1);
    if (note) {
      group = note.text ? undefined : note.label;
      if (note.text) notes.push(note);
    } else if (SECTION_END.test(line)) break;
    else if (last && !group && /^\s{2}/.test(line) && !BULLET.test(line)) {
      last.text += ` ${line.trim()}`;
    } else if (BULLET.test(line) || group || /^[^.:：]{1,24}[:：]/.test(line)) {
      notes.push({ label: group, text: line.replace(BULLET, "").trim() });
    }
  }
  return notes.filter(({ text }) => !/^\W*(?:none|n\/a|nothing|无)\W*$/i.test(text));
}
