// Turn buttons pressed in any browser but the active GM's travel there over Foundry's socket.

/** @import { Move } from "./combat.js" */
/** @import { Fights } from "./fights.js" */
import { Problem } from "../core/problem.js";
import { isActiveGM } from "./fights.js";
import { allCombats, isManaged, playersView } from "./flags.js";
import { MODULE } from "./settings.js";
import { notify, report, t } from "./text.js";

const CHANNEL = `module.${MODULE}`;
/** @type {Move[]} */
const MOVES = ["start", "next", "back", "next-round", "previous-round"];
/** Every player hears the socket, so a refusal is one of these and never the server's own words. */
const REFUSALS = ["foundry.gmOnly", "foundry.notYours", "foundry.gmTrouble", "problem.stale"];

/**
 * @param {Fights} fights
 * @param {Combat} combat
 * @param {Move} move
 */
export async function requestMove(fights, combat, move) {
  if (isActiveGM()) await fights.send(combat, [{ type: move }]).catch(report);
  else if (!game.users.activeGM) notify("warn", t("foundry.noGM"));
  else game.socket.emit(CHANNEL, { type: "move", combat: combat.id, move, seen: placeSeen(combat) });
}

/** @param {Fights} fights */
export function listenForMoves(fights) {
  // Foundry's server adds the sender's id, so it can be trusted where the message cannot.
  game.socket.on(CHANNEL, async (/** @type {any} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (message?.type === "refusal" && sender?.isGM && message.to === game.user.id) {
      if (REFUSALS.includes(message.why)) notify("warn", t(message.why));
    } else if (message?.type === "move" && sender && isActiveGM()) {
      const why = await serve(fights, sender, message);
      if (why) game.socket.emit(CHANNEL, { type: "refusal", to: senderId, why });
    }
  });
}

/**
 * @param {Fights} fights
 * @param {User} sender
 * @param {{ combat: string, move: Move, seen: string }} message
 * @returns {Promise<string | null>} Why it was refused, if it was.
 */
async function serve(fights, sender, { combat: id, move, seen }) {
  const combat = allCombats().find((combat) => combat.id === id);
  if (!combat || !isManaged(combat) || !MOVES.includes(move)) return null;
  if (!sender.isGM && move !== "next") return "foundry.gmOnly";
  if (seen !== placeSeen(combat)) return "problem.stale";
  // With no view to go by, the click can only fail, and that tells the GM what is wrong.
  const view = fights.sessionOf(combat)?.view;
  const current = view ? (view.current?.combatants ?? []) : [combat.combatant?.id ?? ""];
  const owns = current.some((id) => combat.combatants.get(id)?.testUserPermission(sender, "OWNER"));
  if (!sender.isGM && !owns) return "foundry.notYours";
  try {
    await fights.send(combat, [{ type: move }]);
    return null;
  } catch (error) {
    if (error instanceof Problem && error.kind === "stale") return "problem.stale";
    report(error);
    return "foundry.gmTrouble";
  }
}

/**
 * The turn as any client can name it. The players' token alone stands still through a hidden turn.
 * @param {Combat} combat
 */
function placeSeen(combat) {
  return `${playersView(combat)?.turn}/${combat.combatant?.id}`;
}
