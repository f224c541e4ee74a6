/** @import { Seat } from "../core/roster.js" */
import { fitName } from "../core/roster.js";
import { t } from "./text.js";

/** Traits that are typed into Foundry's own tracker. */
export const HOST_TRAITS = ["initiative"];

/**
 * @param {Combatant} combatant  Its actor or token may have been deleted.
 * @returns {Seat}
 */
export function readCombatant(combatant) {
  const { actor, token } = combatant;
  return {
    id: String(combatant.id),
    facts: {
      name: fitName(combatant.name, t("combatants.unnamed")),
      player: actor?.hasPlayerOwner ?? false,
      // A GM may hide the row or only the token; either must keep the secret.
      hidden: Boolean(combatant.hidden || token?.hidden),
      out: combatant.isDefeated,
      initiative: combatant.initiative,
    },
    guesses: token?.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY ? { side: "party" } : {},
  };
}
