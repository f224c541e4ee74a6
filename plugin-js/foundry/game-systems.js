// Game systems that do more than listen for turn events, and what it takes to play along with each.

/** @import { TurnEvent } from "./turn-events.js" */

/**
 * @typedef {object} Habits
 * @property {string[]} [reorders]  Combat methods by which it rerolls or clears initiative as a fight starts or a
 *   round ends. It may also move the turn then.
 * @property {object} [updateOptions]  Tell it that a new round already has its order.
 * @property {Record<"startTurn" | "endTurn", { methods: string[], flag: string }>} [watches]
 *   It ticks when the turn number rises: by whichever of these Combatant methods its release has, noting the
 *   round in a flag.
 */

/** @type {Record<string, Habits>} */
const HABITS = {
  ose: { reorders: ["rollInitiative", "smartRerollInitiative", "resetAll"] },
  "swords-wizardry": { updateOptions: { swordsWizardrySideInitiative: true } },
  pf2e: {
    watches: {
      startTurn: { methods: ["onStartTurn", "startTurn"], flag: "roundOfLastTurn" },
      endTurn: { methods: ["onEndTurn", "endTurn"], flag: "roundOfLastTurnEnd" },
    },
  },
};

/** @returns {Habits} */
export function habits() {
  return HABITS[game.system.id] ?? {};
}

/** Whether we can tick for a game system that watches the turn number. If not, it is left to watch. */
export function ticksByHand() {
  const { watches } = habits();
  const { prototype } = CONFIG.Combatant.documentClass;
  return Boolean(watches && Object.values(watches).every(({ methods }) => methods.some((name) => name in prototype)));
}

/**
 * Does nothing if the game system has already ticked, as a release that listens for turn events will have.
 * @param {any} combatant  Of the game system's own class.
 * @param {TurnEvent["type"] & ("startTurn" | "endTurn")} type
 * @param {number} round
 */
export async function tickByHand(combatant, type, round) {
  const watch = habits().watches?.[type];
  const method = watch?.methods.find((name) => name in combatant);
  if (watch && method && combatant.flags[game.system.id]?.[watch.flag] !== round) await combatant[method]({ round });
}
