// Long texts start clamped, and everything unfolds for print. Without a script, nothing is clamped.
const TALLEST = 280;

export function setWhole(holder, isWhole) {
  holder.classList.toggle("clamped", !isWhole);
  const toggle = holder.querySelector(":scope > .more");
  toggle.setAttribute("aria-expanded", isWhole);
  toggle.textContent = isWhole ? "Show less" : "Show all";
}

/** Text in a folded chapter has no height to measure, so its length stands in. */
function isLong(body) {
  const text = body.textContent;
  return body.closest("details:not([open])")
    ? text.length > Math.min(innerWidth, 1000) ||
      text.split("\n").length + body.children.length > 12
    : body.scrollHeight > TALLEST;
}

document.documentElement.classList.add("scripted");
const bodies = [...document.querySelectorAll("article > .prose, .outcome-card > .prose")];
for (const body of bodies.filter(isLong)) {
  const holder = body.parentElement;
  const toggle = Object.assign(document.createElement("button"), {
    type: "button",
    className: "more",
  });
  toggle.addEventListener("click", () => setWhole(holder, holder.classList.contains("clamped")));
  body.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) setWhole(holder, true);
  });
  body.after(toggle);
  setWhole(holder, false);
}

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open], .raw)")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});
