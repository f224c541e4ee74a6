// Game systems tick effects and recover uses on Foundry's turn events. However many acts a combatant
// has, and however the turn jumps about, it gets one start and one end a round.

/** @import { View } from "../core/types.js" */
import { actsOf, isRunning } from "../core/view.js";

/**
 * The events given so far in the furthest round reached. Going back leaves it alone, so playing
 * the same turns again gives none twice.
 * @typedef {{ epoch: string, round: number | null, started: string[], ended: string[] }} Ledger
 */

/**
 * @typedef {object} TurnEvent
 * @property {"endTurn" | "endRound" | "startRound" | "startTurn"} type
 * @property {number} round
 * @property {string} [combatant]
 */

/**
 * The events that are due now that the fight stands at `view`, in the order Foundry gives them.
 * @param {Ledger | undefined} old
 * @param {View} view
 * @returns {{ events: TurnEvent[], ledger: Ledger }}
 */
export function eventsDue(old, view) {
  const { epoch, round } = view;
  /** @type {Ledger} */
  let ledger = old && old.epoch === epoch ? structuredClone(old) : { epoch, round: null, started: [], ended: [] };
  /** @type {TurnEvent[]} */
  const events = [];
  if (!isRunning(view) || round < (ledger.round ?? 0)) return { events, ledger };

  const open = ledger.started.filter((id) => !ledger.ended.includes(id));
  if (ledger.round === round) {
    for (const combatant of finishedAmong(open, view)) {
      events.push({ type: "endTurn", round, combatant });
      ledger.ended.push(combatant);
    }
  } else {
    if (ledger.round !== null) {
      for (const combatant of open) events.push({ type: "endTurn", round: ledger.round, combatant });
      events.push({ type: "endRound", round: ledger.round });
    }
    events.push({ type: "startRound", round });
    ledger = { epoch, round, started: [], ended: [] };
  }
  for (const combatant of view.current?.combatants ?? []) {
    if (ledger.started.includes(combatant)) continue;
    events.push({ type: "startTurn", round, combatant });
    ledger.started.push(combatant);
  }
  return { events, ledger };
}

/**
 * The ledger for a fight whose events up to `view` were given elsewhere: by another GM's browser,
 * or by Foundry before we took over.
 * @param {Ledger | undefined} old
 * @param {View} view
 * @returns {Ledger}
 */
export function caughtUp(old, view) {
  const { ledger } = eventsDue(old, view);
  if (ledger.round !== view.round) return ledger;
  const acted = actsOf(view).filter(({ status }) => status === "done" || status === "held");
  const started = [...new Set([...ledger.started, ...acted.map(({ combatant }) => combatant)])];
  return { ...ledger, started, ended: [...new Set([...ledger.ended, ...finishedAmong(started, view)])] };
}

/**
 * @param {string[]} ids
 * @param {View} view
 */
function finishedAmong(ids, view) {
  // While the round is being planned afresh, having no act does not mean having finished.
  if (!view.order.length) return [];
  const toCome = actsOf(view).filter(({ status }) => status !== "done" && status !== "lost");
  const busy = new Set([...toCome.map(({ combatant }) => combatant), ...(view.current?.combatants ?? [])]);
  return ids.filter((id) => !busy.has(id));
}

/** @typedef {{ round: number, turn: number | null, rows: (string | null)[] }} Position  Foundry's. */

/**
 * Whether Foundry, left to itself, would give exactly these events for this move. It is better
 * left to itself, since only it can also fire region events and clear movement history.
 * @param {TurnEvent[]} events
 * @param {Position} from
 * @param {Position} to
 */
export function isPlainStep(events, from, to) {
  if (from.turn === null || to.turn === null) return false;
  const [last, next] = [from.rows[from.turn], to.rows[to.turn]];
  const steps = to.round === from.round && to.turn === from.turn + 1;
  const wraps = to.round === from.round + 1 && from.turn === from.rows.length - 1 && to.turn === 0;
  const foundrys = [`endTurn ${last}`, ...(wraps ? ["endRound ", "startRound "] : []), `startTurn ${next}`];
  return (
    (steps || wraps) &&
    last !== next &&
    to.rows[from.turn] === last &&
    events.map(({ type, combatant = "" }) => `${type} ${combatant}`).join() === foundrys.join()
  );
}
