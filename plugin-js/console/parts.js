// Pieces that several pages use.

/** @import { Child } from "../core/dom.js" */
/** @import { Translate, View } from "../core/types.js" */
import { button, el, uniqueId } from "../core/dom.js";

/**
 * @param {string} kind  A class name.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function card(kind, title, ...content) {
  const id = uniqueId();
  return el("section", { class: `card ${kind}`, "aria-labelledby": id }, el("h2", { id }, title), ...content);
}

/**
 * @param {string} text
 * @param {(file: File) => unknown} chosen
 */
export function fileButton(text, chosen) {
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if (file) chosen(file);
  });
  return el("span", {}, button(text, text, () => input.click()), input);
}

/**
 * @param {Translate} t
 * @param {string} label
 * @param {string} value
 * @param {boolean} [secret]  Keep it off a screen that others may see.
 */
export function copyField(t, label, value, secret = false) {
  const input = el("input", { type: secret ? "password" : "text", readonly: true, value, "aria-label": label });
  const outcome = el("span", { class: "hint", role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      outcome.textContent = t("console.copied");
    } catch {
      // A page served over plain http to another computer has no clipboard.
      input.type = "text";
      input.select();
      outcome.textContent = t("console.copyByHand");
    }
  }
  const copier = button("copy", t("console.copy"), copy, { "aria-label": t("console.copyWhat", { what: label }) });
  return el("div", { class: "row copy" }, input, copier, outcome);
}

/**
 * @param {Translate} t
 * @param {Pick<View, "stage" | "round">} fight
 */
export function standing(t, { stage, round }) {
  if (stage === "setup" || stage === "ended") return t(`console.stage.${stage}`);
  return round ? t("console.stage.round", { round }) : t("round.surprise");
}

/**
 * A test of whether values differ from those it was last given, to spare a redraw that would drop the focus.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (...values) => {
    const changed = !last || values.some((value, index) => value !== last?.[index]);
    last = values;
    return changed;
  };
}
