// What the module keeps on a Combat. Every client can read it, so it holds only the players' view.
// That is stored as JSON text, since Foundry merges an object into the old one and splits its keys at dots.

/** @import { Labels, View } from "../core/types.js" */
import { OFF } from "../core/header.js";
import { defaultSystem, MODULE } from "./settings.js";

/** The League's type for a stored Combat lacks every member of Combat, hence the cast. */
export function allCombats() {
  return /** @type {Combat[]} */ (/** @type {unknown} */ (game.combats.contents));
}

/** @param {Combat} combat */
export function flagsOf(combat) {
  return combat.flags[MODULE] ?? {};
}

/**
 * The world's default never takes over a fight that is already under way.
 * @param {Combat} combat
 */
export function systemOf(combat) {
  return flagsOf(combat).system ?? (combat.round ? OFF : defaultSystem());
}

/** @param {Combat} combat */
export function isManaged(combat) {
  return systemOf(combat) !== OFF;
}

/**
 * @param {Combat} combat
 * @returns {View | null}
 */
export function playersView(combat) {
  return JSON.parse(flagsOf(combat).view ?? "null");
}

/**
 * @param {Combat} combat
 * @returns {Labels | null}
 */
export function storedLabels(combat) {
  return JSON.parse(flagsOf(combat).labels ?? "null");
}
