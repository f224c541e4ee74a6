// The round as the server worked it out: steps, acts and their reasons, then dice and effects.

/** @import { Scene } from "./panel.js" */
/** @import { Act, Step, ViewCombatant } from "./types.js" */
import { moreButton } from "./combatants.js";
import { button, el } from "./dom.js";

/** @param {Scene} scene */
export function drawOrder(scene) {
  const { t, view } = scene;
  if (!view.order.length) return null;
  const byId = new Map(view.combatants.map((combatant) => [combatant.id, combatant]));
  const steps = view.order.map((step, index) => drawStep(scene, step, view.order[index - 1], byId));
  return el("ol", { class: "tw-order", "aria-label": t("round.order") }, steps);
}

/**
 * @param {Scene} scene
 * @param {Step} step
 * @param {Step | undefined} previous
 * @param {Map<string, ViewCombatant>} byId
 */
function drawStep(scene, step, previous, byId) {
  const isCurrentStop = step.status === "current" && !scene.view.current?.combatants.length;
  const rows = together(step.acts, byId);
  // One row needs no heading that only repeats the last.
  const isBare = rows.length === 1 && step.label === previous?.label && !previous.simultaneous;
  return el(
    "li",
    { class: "tw-step", "data-status": step.status, "aria-current": isCurrentStop && "step" },
    !isBare &&
      el(
        "h4",
        {},
        el("span", {}, step.label),
        step.simultaneous && rows.length > 1 && el("span", { class: "tw-tag" }, scene.t("round.simultaneous")),
      ),
    step.help && step.status === "current" && el("p", { class: "tw-help" }, step.help),
    rows.length > 0 && el("ol", {}, rows.map((acts) => drawActs(scene, acts, byId.get(acts[0].combatant)))),
  );
}

/**
 * Members of a group doing the same thing for the same reason share a row.
 * @param {Act[]} acts
 * @param {Map<string, ViewCombatant>} byId
 */
function together(acts, byId) {
  /** @type {Act[][]} */
  const rows = [];
  let last = "";
  for (const act of acts) {
    const group = byId.get(act.combatant)?.group;
    const likeness = group ? JSON.stringify([group, act.action, act.target, act.status, act.why]) : "";
    if (likeness && likeness === last) rows[rows.length - 1].push(act);
    else rows.push([act]);
    last = likeness;
  }
  return rows;
}

/**
 * @param {Scene} scene
 * @param {Act[]} acts
 * @param {ViewCombatant | undefined} combatant  Undefined if it has left the fight.
 */
function drawActs(scene, acts, combatant) {
  const { t, gm, view, name } = scene;
  const [{ id, action, target, status, why, combatant: choice }] = acts;
  const who = acts.length > 1 ? t("round.many", { group: combatant?.group ?? "", count: acts.length }) : name(choice);
  const canNominate = status === "waiting" && view.stage === "act" && view.nominees?.includes(choice);
  return el(
    "li",
    { class: "tw-act", "data-status": status, "aria-current": status === "current" && "step" },
    el(
      "div",
      { class: "tw-line" },
      el(
        "span",
        { class: "tw-who" },
        el("span", { class: "tw-name" }, who),
        scene.doing(action, target),
        (status === "held" || status === "lost") && el("span", { class: "tw-tag" }, t(`round.${status}`)),
        combatant?.hidden && el("span", { class: "tw-tag" }, t("combatants.hidden")),
      ),
      gm &&
        canNominate &&
        button(`nominate/${id}`, t("round.nominate"), () => gm.click([{ type: "choose", choice }]), {
          "aria-label": t("round.nominateWho", { name: who }),
        }),
      gm && combatant && moreButton(scene, gm, combatant, `act/${id}`),
    ),
    why && el("p", { class: "tw-why" }, why),
  );
}

/** @param {Scene} scene */
export function drawNotes({ view }) {
  return view.notes.length > 0 && el("ul", { class: "tw-notes" }, view.notes.map(({ text }) => el("li", {}, text)));
}

/** @param {Scene} scene */
export function drawRolls({ t, view, section }) {
  if (!view.rolls.length) return null;
  const rows = view.rolls.map(({ label, purpose, die, face, source }) =>
    el(
      "li",
      { class: "tw-line" },
      el("span", { class: "tw-who" }, el("span", { class: "tw-name" }, label), el("span", { class: "tw-doing" }, purpose)),
      el("span", {}, t(source === "table" ? "round.tableRoll" : "round.roll", { die, face })),
    ),
  );
  return section("rolls", t("round.rolls"), false, el("ul", {}, rows));
}

/** @param {Scene} scene */
export function drawEffects({ t, gm, view, section }) {
  if (!view.effects.length) return null;
  const rows = view.effects.map(({ id, name, text }) =>
    el(
      "li",
      {},
      el(
        "div",
        { class: "tw-line" },
        el("span", { class: "tw-who tw-name" }, name),
        gm &&
          button(`end-effect/${id}`, t("round.endEffect"), () => gm.click([{ type: "end-effect", name: id }]), {
            "aria-label": t("round.endEffectNamed", { name }),
          }),
      ),
      el("p", { class: "tw-why" }, text),
    ),
  );
  return section("effects", t("round.effects"), true, el("ul", {}, rows));
}
