// The filter: by words, by kind and by state.
import { markWithin, passagesOf, patternOf, termsOf, unmark, visibleText } from "./matches.js";

export const field = document.getElementById("filter");
export const buttons = [...document.querySelectorAll("[data-facet]")];
export const steps = [...document.querySelectorAll(".step")];
export const NO_FILTER = { words: "", pressed: [] };

const chapters = [...document.querySelectorAll(".chapter > details")];
const fold = (text) => text.normalize("NFKC").toLowerCase();
const records = steps.map((step) => {
  const text = visibleText(step.querySelector(".prose"));
  const raw = step.querySelector(".raw > div").textContent;
  const names = [...step.querySelectorAll(".name, .evidence code")];
  const whole = [text, ...names.map((name) => name.textContent), step.dataset.author].join("\n");
  const markable = [step.querySelector(".prose"), ...names];
  return { step, text, whole, folded: fold(`${whole}\n${raw}`), markable };
});
/** The plan lies apart from the filter, so its matching parts are listed again below it. */
const partList = document.getElementById("plan-matches");
const parts = [...document.querySelectorAll(".thought")].map((part) => {
  const text = [...part.querySelectorAll(":scope > .name, .prose, .outcome .note")].map((
    { textContent },
  ) => textContent).join(" · ");
  return { part, text, folded: fold(text) };
});
const MOST_PARTS = 50;

function listParts(shown, pattern) {
  partList.hidden = shown.length === 0;
  partList.replaceChildren(
    ...shown.slice(0, MOST_PARTS).map(({ part, text }) => {
      const item = document.createElement("li");
      item.append(
        Object.assign(document.createElement("a"), { href: `#${part.id}`, textContent: "plan" }),
        " ",
        text.slice(0, 300),
      );
      if (pattern) markWithin(item, pattern);
      return item;
    }),
  );
}

/** The chapters that the reader had open before the filter opened all. */
let opened;

export function currentFilter() {
  const pressed = buttons.flatMap((button, index) => button.ariaPressed === "true" ? [index] : []);
  return { words: field?.value ?? "", pressed };
}

export function isOn({ words, pressed }) {
  return words.trim() !== "" || pressed.length > 0;
}

function showMatches({ step, text, markable }, pattern) {
  step.querySelector(".passages")?.remove();
  if (step.classList.contains("marked")) markable.forEach(unmark);
  step.classList.toggle("marked", Boolean(pattern));
  if (!pattern) return;
  const isCut = step.querySelector(".clamped") && text.search(pattern) >= 0;
  if (isCut) markable[0].before(passagesOf(text, pattern));
  for (const element of markable.slice(isCut ? 1 : 0)) markWithin(element, pattern);
}

/** A long text is marked only once it is unfolded. */
export function markUnfolded(step) {
  const words = termsOf(field.value);
  const body = step.querySelector(".prose");
  if (words.length > 0 && !body.querySelector("mark")) markWithin(body, patternOf(words));
}

function unfoldChapters(isFiltered) {
  if (isFiltered) opened ??= chapters.filter(({ open }) => open);
  for (const chapter of chapters) {
    if (opened) chapter.open = isFiltered || opened.includes(chapter);
    chapter.hidden = !chapter.querySelector(".step:not([hidden])");
  }
  if (!isFiltered) opened = undefined;
}

function report(filter, shown, partCount, pattern) {
  const count = (sum, { whole }) => sum + (whole.match(pattern)?.length ?? 1);
  const matches = pattern && shown.reduce(count, 0);
  const inSteps = (pattern ? `${matches} ${matches === 1 ? "match" : "matches"} in ` : "") +
    `${shown.length} of ${steps.length} steps` +
    (partCount > 0 ? `, and ${partCount} in the plan` : "");
  const tally = steps.length > 0 ? inSteps : `${partCount} of ${parts.length} parts`;
  const terms = [
    ...pattern ? [`“${filter.words.trim()}”`] : [],
    ...filter.pressed.map((index) => buttons[index].textContent.replace(/ \d+$/, "")),
  ];
  document.getElementById("shown").value = isOn(filter) ? tally : "";
  document.getElementById("filter-note").textContent = isOn(filter)
    ? `A filter is on (${terms.join(", ")}): ${tally}.`
    : "";
}

export function applyFilter(filter) {
  if (!field) return;
  if (field.value !== filter.words) field.value = filter.words;
  buttons.forEach((button, index) => button.ariaPressed = filter.pressed.includes(index));
  const words = termsOf(filter.words);
  const pattern = words.length > 0 ? patternOf(words) : undefined;
  const wanted = Map.groupBy(filter.pressed.map((index) => buttons[index].dataset), (b) => b.facet);
  const tests = words.map((word) => new RegExp(word, "iu"));
  const passes = (folded, { dataset }) =>
    tests.every((test) => test.test(folded)) &&
    [...wanted].every(([facet, choices]) =>
      choices.some(({ values }) =>
        values.split(",").some((value) => dataset[facet]?.split(",").includes(value))
      )
    );
  const shown = new Set(records.filter(({ step, folded }) => passes(folded, step)));
  const shownParts = isOn(filter) ? parts.filter(({ part, folded }) => passes(folded, part)) : [];
  listParts(shownParts, pattern);
  // One letter is everywhere, and is only the start of a word that is being typed.
  const isWorthMarking = !/^\w?$/.test(filter.words.trim());
  for (const record of records) {
    record.step.hidden = !shown.has(record);
    showMatches(record, shown.has(record) && isWorthMarking ? pattern : undefined);
  }
  document.body.classList.toggle("filtered", isOn(filter));
  unfoldChapters(isOn(filter));
  report(filter, [...shown], shownParts.length, pattern);
}
