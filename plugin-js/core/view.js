/** @import { Labels, System, View } from "./types.js" */

/** @param {View} view */
export function isRunning(view) {
  return view.stage === "prompt" || view.stage === "act";
}

/** @param {View} view */
export function actsOf(view) {
  return view.order.flatMap((step) => step.acts);
}

/**
 * Look up names, those of the departed included. An unknown id stands for itself.
 * @param {View} view
 * @returns {(id: string) => string}
 */
export function namesIn(view) {
  const names = new Map([...(view.departed ?? []), ...view.combatants].map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? id;
}

/** @param {View} view */
export function sidesOf(view) {
  return [...new Set(view.combatants.map(({ side }) => side))];
}

/**
 * @param {System} system
 * @returns {Labels}
 */
export function labelsOf(system) {
  return {
    system: system.name,
    actions: Object.fromEntries(system.actions.map(({ id, label }) => [id, label])),
    forms: { ...system, options: [], traits: [], commands: system.commands.filter(({ players }) => players) },
  };
}
