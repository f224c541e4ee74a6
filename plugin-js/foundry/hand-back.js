/** @import { View } from "../core/types.js" */
import { OFF } from "../core/header.js";
import { actsOf } from "../core/view.js";
import { MODULE } from "./settings.js";

/**
 * Leave the fight to Foundry, in the last order and on the same combatant's turn. This needs no server.
 * @param {Combat} combat
 * @param {View | null | undefined} view  The GM's, which also knows where the hidden stand.
 */
export async function handBack(combat, view) {
  const waitingTurn = view ? actsOf(view).find(({ status }) => status === "waiting")?.combatant : undefined;
  const current = combat.combatant?.id ?? waitingTurn;
  const rows = combat.turns.map(({ id }) => String(id));
  const order = [...new Set([...(view ? actsOf(view).map(({ combatant }) => combatant) : []), ...rows])].filter((id) =>
    rows.includes(id),
  );
  const quietly = /** @type {{}} */ ({ turnEvents: false });
  await combat.update({ flags: { [MODULE]: { system: OFF, view: null, labels: null, order: null } } }, quietly);
  if (!combat.started) return;

  // Foundry sorts by initiative alone. Totals that already give this order are left as they were rolled.
  if (combat.turns.some(({ id }, index) => id !== order[index])) {
    const totals = order.map((_id, index) => ({ _id, initiative: order.length - index }));
    await combat.updateEmbeddedDocuments("Combatant", totals, quietly);
  }
  await combat.update({ turn: Math.max(order.indexOf(current ?? ""), 0) }, quietly);
}
