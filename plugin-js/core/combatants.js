// The GM's list of who is in the fight, by side, with what each has declared.

/** @import { Controls, Scene } from "./panel.js" */
/** @import { ViewCombatant } from "./types.js" */
import { button, el } from "./dom.js";
import { combatantForm, declareForm } from "./editors.js";
import { sidesOf } from "./view.js";

/**
 * @param {Scene} scene
 * @param {Controls} gm
 */
export function drawCombatants(scene, gm) {
  const { t, view, section } = scene;
  if (!view.combatants.length) return el("p", { class: "tw-help" }, t("combatants.none"));
  const declares = gm.system.actions.length > 0;
  const sides = sidesOf(view).map((side) => {
    const members = view.combatants.filter((combatant) => combatant.side === side);
    const declareAll = () => gm.edit((scene, gm) => declareForm(scene, gm, members[0], "side"));
    return el(
      "div",
      { class: "tw-side" },
      el(
        "div",
        { class: "tw-line" },
        el("h4", { class: "tw-who" }, side),
        declares &&
          members.length > 1 &&
          button(`declare-side/${side}`, t("declare.all"), declareAll, {
            class: "tw-quiet",
            "aria-label": t("declare.forSide", { side }),
          }),
      ),
      el("ul", {}, members.map((combatant) => drawCombatant(scene, gm, combatant, declares))),
    );
  });
  // With no order to show, this list is what the GM is working on.
  const isTheTask = !view.order.length;
  return section(isTheTask ? "preparing" : "combatants", t("combatants.title"), isTheTask, el("div", {}, sides));
}

/**
 * @param {Scene} scene
 * @param {Controls} gm
 * @param {ViewCombatant} combatant
 * @param {boolean} declares
 */
function drawCombatant(scene, gm, combatant, declares) {
  const { t } = scene;
  const { id, name, declaration, declared, hidden, out } = combatant;
  const tags = [hidden && t("combatants.hidden"), out && t("combatants.out"), combatant.group];
  return el(
    "li",
    { class: "tw-line tw-combatant", "data-declared": declared, "data-out": out },
    el(
      "span",
      { class: "tw-who" },
      el("span", { class: "tw-name" }, name),
      declaration && scene.doing(declaration.action, declaration.target),
      tags.map((tag) => tag && el("span", { class: "tw-tag" }, tag)),
    ),
    declares &&
      button(`declare/${id}`, t("declare.verb"), () => gm.edit((scene, gm) => declareForm(scene, gm, combatant)), {
        "aria-label": t("declare.for", { name }),
      }),
    moreButton(scene, gm, combatant, `combatant/${id}`),
  );
}

/**
 * @param {Scene} scene
 * @param {Controls} gm
 * @param {ViewCombatant} combatant
 * @param {string} key
 */
export function moreButton({ t }, gm, combatant, key) {
  const label = t("combatants.more", { name: combatant.name });
  return button(key, "⋯", () => gm.edit((scene, gm) => combatantForm(scene, gm, combatant)), {
    class: "tw-quiet tw-more",
    "aria-label": label,
    title: label,
  });
}
