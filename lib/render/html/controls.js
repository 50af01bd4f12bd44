// The page's controls. Without this script the page still shows everything.
(() => {
  document.documentElement.classList.add("scripted");
  const steps = [...document.querySelectorAll(".step")];
  const filter = document.getElementById("filter");
  const buttons = [...document.querySelectorAll("[data-marks]")];
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const texts = steps.map((step) => fold(step.querySelector("article").textContent));
  const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

  function applyFilter() {
    const words = fold(filter.value).split(/\s+/).filter(Boolean);
    const marks = buttons.filter(isPressed).flatMap((button) => button.dataset.marks.split(" "));
    steps.forEach((step, index) => {
      const hasMark = marks.length === 0 || marks.some((mark) => step.classList.contains(mark));
      step.hidden = !hasMark || !words.every((word) => texts[index].includes(word));
    });
    const isFiltered = words.length + marks.length > 0;
    const count = steps.filter((step) => !step.hidden).length;
    document.body.classList.toggle("filtered", isFiltered);
    document.getElementById("shown").value = isFiltered ? `${count} of ${steps.length} steps` : "";
  }

  function clearFilter() {
    filter.value = "";
    for (const button of buttons) button.setAttribute("aria-pressed", "false");
    applyFilter();
  }

  function clampLongSteps() {
    const bodies = steps.map((step) => step.querySelector(".prose"));
    for (const body of bodies.filter((body) => body.scrollHeight > 280)) {
      const toggle = Object.assign(document.createElement("button"), {
        type: "button",
        className: "more",
      });
      const show = (isWhole) => {
        body.classList.toggle("clamped", !isWhole);
        toggle.setAttribute("aria-expanded", isWhole);
        toggle.textContent = isWhole ? "Show less" : "Show all";
      };
      toggle.addEventListener("click", () => show(body.classList.contains("clamped")));
      body.addEventListener("focusin", () => show(true));
      show(false);
      body.after(toggle);
    }
  }

  /** Lights the lines that lead to the step under the pointer or in focus. */
  function trace({ target }) {
    const number = target.closest?.(".step")?.dataset.step;
    for (const line of document.querySelectorAll(".traced")) line.classList.remove("traced");
    for (const line of document.querySelectorAll(`[data-of="${number}"]`)) {
      line.classList.add("traced");
    }
  }

  function move(by) {
    const shown = steps.filter((step) => !step.hidden);
    const here = shown.indexOf(document.activeElement.closest(".step"));
    shown[here < 0 ? 0 : here + by]?.focus();
  }

  if (filter) {
    clampLongSteps();
    filter.addEventListener("input", applyFilter);
    for (const button of buttons) {
      button.addEventListener("click", () => {
        button.setAttribute("aria-pressed", !isPressed(button));
        applyFilter();
      });
    }
    document.addEventListener("click", ({ target }) => {
      const link = target.closest('a[href^="#step-"]');
      if (link && document.querySelector(link.hash).hidden) clearFilter();
    });
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Escape") return clearFilter();
      if (event.target === filter || !["/", "j", "k"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "/") filter.focus();
      else move(event.key === "j" ? 1 : -1);
    });
    document.addEventListener("mouseover", trace);
    document.addEventListener("focusin", trace);
    if (/^#step-\d+$/.test(location.hash)) document.querySelector(location.hash)?.scrollIntoView();
  }

  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = [...document.querySelectorAll("details:not([open])")];
    for (const details of unfolded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of unfolded) details.open = false;
  });
})();
