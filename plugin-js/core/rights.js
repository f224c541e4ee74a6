// What a player may ask for. The panel offers only this, and the GM's side refuses anything else.

/** @import { Command, System, Values, View, WantedDice } from "./types.js" */
import { actsOf } from "./view.js";

/**
 * @typedef {object} Asker
 * @property {View} view  The truth of whose turn it is.
 * @property {View} shown  The players' view. To name anyone outside it is to name nobody.
 * @property {System} system
 * @property {(id: string) => boolean} owns
 */

/** @typedef {"gmOnly" | "notYours" | "notYourTurn" | "unseen" | "tooLate" | "rolled"} Refusal */

/** What a weapon or spell on a sheet may bring with it, whether or not the system's form asks. */
const FROM_A_SHEET = /^(action|target|casting_time|item|attacks|weapon(_[a-z]+)?)$/;

/**
 * @param {System} system
 * @param {string} name
 */
export function isDeclarable(system, name) {
  return FROM_A_SHEET.test(name) || system.actions.some(({ fields }) => fields.some((field) => field.name === name));
}

/**
 * Where a round opens with declarations, a player is held to theirs until it has been played.
 * @param {View} view
 * @param {System} system
 * @param {string} id
 */
export function mayDeclare(view, system, id) {
  if (!system.actions.length) return false;
  if (!system.declares || view.options?.declare === "keep") return true;
  if (view.stage !== "act") return view.stage === "setup" || view.prompt?.kind === "declare";
  return actsOf(view).every(({ combatant, status }) => combatant !== id || status === "done" || status === "lost");
}

/**
 * @param {View} view
 * @param {Asker["owns"]} owns
 * @param {{ combatant?: unknown, side?: unknown }} subject
 */
export function speaksFor(view, owns, { combatant, side }) {
  return view.combatants.some((one) => (combatant ? one.id === combatant : one.side === side) && owns(one.id));
}

/**
 * Whether the open choice, or the nomination that would end this turn, is this player's.
 * @param {View} view
 * @param {Asker["owns"]} owns
 */
export function mayChoose(view, owns) {
  const { prompt, current, nominees } = view;
  if (!prompt) return Boolean(nominees && current?.combatants.some(owns));
  if (!prompt.choices) return false;
  return prompt.by ? prompt.by.some(owns) : speaksFor(view, owns, { side: prompt.side });
}

/** @param {WantedDice} dice */
export function isMissing({ faces, count }) {
  return faces.length < count;
}

/**
 * @param {Command} command  As it came off the wire, so it may be any object.
 * @param {Asker} asker
 * @returns {Refusal | null}
 */
export function refusalOf(command, asker) {
  const { type, ...fields } = /** @type {{ type: string } & Values} */ (command);
  const { view, shown, system, owns } = asker;
  /** @param {string[]} allowed */
  const exceeds = (...allowed) => Object.keys(fields).some((name) => !allowed.includes(name));
  /** @param {unknown} id */
  const unseen = (id) => id !== undefined && !shown.combatants.some((one) => one.id === id);
  const current = view.current?.combatants ?? [];
  const { combatant } = fields;
  const isOwn = typeof combatant === "string" && owns(combatant);

  if (type === "next") return exceeds() ? "gmOnly" : current.some(owns) ? null : "notYourTurn";
  if (type === "dice") return exceeds("combatant", "side", "faces", "replace") ? "gmOnly" : diceRefusal(fields, asker);
  if (type === "choose") {
    if (exceeds("choice")) return "gmOnly";
    if (!mayChoose(view, owns)) return "notYourTurn";
    return view.nominees && unseen(fields.choice) ? "unseen" : null;
  }
  if (type === "declare") {
    if (exceeds("combatant", ...Object.keys(fields).filter((name) => isDeclarable(system, name)))) return "gmOnly";
    if (!isOwn) return "notYours";
    if (unseen(fields.target)) return "unseen";
    return mayDeclare(view, system, combatant) ? null : "tooLate";
  }

  const form = system.commands.find((form) => form.type === type && form.players);
  if (!form || exceeds("combatant", ...form.fields.map(({ name }) => name))) return "gmOnly";
  if (form.fields.some(({ name, kind }) => kind === "combatant" && unseen(fields[name]))) return "unseen";
  if (combatant !== undefined || form.scope !== "turn") return isOwn ? null : "notYours";
  // With nobody named, it is said for everyone whose turn it is.
  return current.length && current.every(owns) ? null : "notYourTurn";
}

/**
 * A die that has been handed in stays, so nobody rolls until they like the face.
 * @param {Values} fields
 * @param {Asker} asker
 * @returns {Refusal | null}
 */
function diceRefusal({ combatant, side, faces, replace }, { view, owns }) {
  if (!speaksFor(view, owns, { combatant, side })) return "notYours";
  const wanted = view.prompt?.dice?.find((dice) => dice.combatant === combatant && dice.side === side);
  if (!wanted || !isMissing(wanted) || !Array.isArray(faces)) return "rolled";
  const all = replace ? faces : [...wanted.faces, ...faces];
  return all.length <= wanted.count && wanted.faces.every((face, index) => all[index] === face) ? null : "rolled";
}
