// Moving about: links, Back, Esc, `j` and `k`. The reader's place is kept in the history entry.
import {
  applyFilter,
  buttons,
  currentFilter,
  field,
  isOn,
  markUnfolded,
  NO_FILTER,
  steps,
} from "./filter.js";
import { setWhole } from "./folding.js";

const bar = document.querySelector(".controls");
const topOf = (element) => element.getBoundingClientRect().top;
const barHeight = () => bar?.offsetHeight ?? 0;
const visibleSteps = () => steps.filter((step) => step.checkVisibility());
/** Where the reader was when the filter went on. */
let beforeFilter;

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > barHeight() + 8 && top < innerHeight;
}

/** An element and how far down the window it is, which outlasts any folding above it. */
function currentPlace() {
  const anchor = (bar && topOf(bar) <= 1 && visibleSteps().find(isInView)) ||
    document.getElementById("top");
  return { id: anchor.id, top: topOf(anchor) };
}

function returnTo({ id, top }) {
  scrollBy(0, topOf(document.getElementById(id)) - top);
}

function reveal(target) {
  if (target.hidden) applyFilter(NO_FILTER);
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    // What stands in a summary shows though it is folded.
    if (!fold.firstElementChild.contains(target)) fold.open = true;
  }
  const clamped = target.querySelector("article.clamped");
  if (clamped) setWhole(clamped, true);
  target.scrollIntoView();
  target.focus({ preventScroll: true });
}

function follow(link) {
  const from = {
    step: link.closest(".step")?.id,
    link: [...document.links].indexOf(link),
  };
  const here = { ...history.state, filter: currentFilter(), place: currentPlace(), from };
  history.scrollRestoration = "manual";
  history.replaceState(here, "");
  // Only a navigation moves `:target`, and only `pushState` is sure to add an entry.
  history.pushState(null, "", link.hash);
  location.replace(link.hash);
  history.replaceState({ cameByLink: true }, "");
  reveal(document.getElementById(link.hash.slice(1)));
}

function restore(state) {
  const target = document.getElementById(location.hash.slice(1));
  if (!state?.place) return target && reveal(target);
  applyFilter(state.filter);
  returnTo(state.place);
  (document.links[state.from?.link] ?? document.getElementById(state.from?.step))?.focus({
    preventScroll: true,
  });
}

function changeFilter(filter) {
  if (isOn(filter) && !document.body.classList.contains("filtered")) {
    beforeFilter ??= currentPlace();
  }
  applyFilter(filter);
  if (history.state?.cameByLink) history.replaceState(null, "");
  if (isOn(filter)) {
    return scrollBy(
      0,
      topOf(document.querySelector("#plan-matches:not([hidden]), #steps")) - barHeight(),
    );
  }
  if (beforeFilter) returnTo(beforeFilter);
  beforeFilter = undefined;
}

function move(by) {
  const shown = visibleSteps();
  const focused = document.activeElement.closest(".step");
  const firstBelow = shown.findIndex((step) => topOf(step) >= barHeight() - 1);
  const next = focused && isInView(focused)
    ? shown.indexOf(focused) + by
    : (firstBelow < 0 ? shown.length : firstBelow) - Number(by < 0);
  const step = shown[Math.max(0, Math.min(shown.length - 1, next))];
  step?.focus({ preventScroll: true });
  step?.scrollIntoView({ block: step.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape" && history.state?.cameByLink) history.back();
  else if (key === "Escape") {
    changeFilter(NO_FILTER);
    field?.blur();
  } else if (target === field && key === "Enter") move(1);
  else if (target === field || !field || !["/", "j", "k"].includes(key)) return;
  else if (key !== "/") move(key === "j" ? 1 : -1);
  else {
    if (!isOn(currentFilter())) beforeFilter = currentPlace();
    field.focus();
  }
  event.preventDefault();
}

/** Lights the lines that lead to the step under the pointer or in focus. */
function trace({ target }) {
  const number = target.closest?.(".step")?.dataset.step;
  for (const line of document.querySelectorAll(".traced")) line.classList.remove("traced");
  for (const line of document.querySelectorAll(`[data-of="${number}"]`)) {
    line.classList.add("traced");
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (event.target.matches(".step .more")) markUnfolded(event.target.closest(".step"));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link);
});
document.addEventListener("keydown", onKey);
document.addEventListener("mouseover", trace);
document.addEventListener("focusin", trace);
// A browser takes what lies under the bar to be in view already.
document.addEventListener("focusin", ({ target }) => {
  const isByKeyboard = target.matches("#steps :focus-visible:not(.step)");
  if (isByKeyboard && topOf(target) < barHeight()) target.scrollIntoView();
});
addEventListener("popstate", ({ state }) => restore(state));
field?.addEventListener("input", () => changeFilter(currentFilter()));
field?.addEventListener("blur", () => {
  if (!isOn(currentFilter())) beforeFilter = undefined;
});
for (const button of buttons) {
  button.addEventListener("click", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    changeFilter(currentFilter());
  });
}
const measureBar = () => document.documentElement.style.setProperty("--bar", `${barHeight()}px`);
if (bar) new ResizeObserver(measureBar).observe(bar);
measureBar();
restore(history.state);
