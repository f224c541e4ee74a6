// What outlasts a reload, for each campaign. It stays in the GM's browser, out of the page's reach.

/** @import { Notes } from "../core/roster.js" */
/** @import { Values } from "../core/types.js" */
import { OFF } from "../core/header.js";

/**
 * @typedef {object} Saved
 * @property {string} id  Names this fight on the server.
 * @property {string} system
 * @property {Values} [options]
 * @property {{ round: number, combatant?: string } | null} place  Null until it starts.
 * @property {Record<string, number>} totals  Rolled to the tracker, before we wrote over them.
 * @property {Notes} notes
 */

/** @returns {Saved} */
export function newFight() {
  return { id: crypto.randomUUID(), system: OFF, place: null, totals: {}, notes: {} };
}

/** @param {string} campaign */
export async function load(campaign) {
  const key = `campaign ${campaign}`;
  return /** @type {Saved} */ ((await chrome.storage.local.get(key))[key] ?? newFight());
}

/**
 * @param {string} campaign
 * @param {Saved} saved
 */
export function save(campaign, saved) {
  return chrome.storage.local.set({ [`campaign ${campaign}`]: saved });
}
