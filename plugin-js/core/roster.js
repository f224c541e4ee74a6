/** @import { Command, RosterEntry, System, Values, View } from "./types.js" */

const LONGEST_NAME = 200;

/**
 * One combatant as the host sees it.
 * @typedef {object} Seat
 * @property {string} id
 * @property {Values} facts  The host's to say, and kept in step. Null means "has none".
 * @property {Values} [guesses]  Sent when it joins; the GM's to change after that.
 */

/**
 * A name as the server will take it, so that one odd token cannot stop a fight.
 * @param {string | null | undefined} name
 * @param {string} fallback
 */
export function fitName(name, fallback) {
  return [...(name ?? "").trim()].slice(0, LONGEST_NAME).join("").trim() || fallback;
}

/**
 * The commands that bring the server's roster into line with the host's.
 * @param {Seat[]} seats
 * @param {View} view
 * @returns {Command[]}
 */
export function rosterChanges(seats, view) {
  /** @type {Map<string, Values>} */
  const known = new Map(view.combatants.map((combatant) => [combatant.id, combatant]));
  /** @type {Command[]} */
  const commands = [];
  for (const { id, facts, guesses } of seats) {
    const old = known.get(id);
    const fields = old ? differences(old, facts) : withoutNulls({ ...guesses, ...facts });
    if (!old || Object.keys(fields).length) commands.push({ type: "update", combatant: id, ...fields });
    known.delete(id);
  }
  for (const id of known.keys()) commands.push({ type: "remove", combatant: id });
  return commands;
}

/**
 * The roster for a new combat, keeping what the GM had typed into an earlier one.
 * @param {Seat[]} seats
 * @param {View | null} earlier
 * @param {System[]} systems  They say which fields are traits.
 * @returns {RosterEntry[]}
 */
export function wholeRoster(seats, earlier, systems) {
  const typed = ["side", "group", ...systems.flatMap(({ traits }) => traits.map(({ name }) => name))];
  /** @type {Map<string, Values>} */
  const known = new Map(earlier?.combatants.map((combatant) => [combatant.id, combatant]));
  return seats.map(({ id, facts, guesses }) => {
    const kept = Object.entries(known.get(id) ?? {}).filter(([name]) => typed.includes(name));
    return { id, ...withoutNulls({ ...guesses, ...Object.fromEntries(kept), ...facts }) };
  });
}

/**
 * The entries of `wanted` that `old` does not already hold. One that is now unset becomes null.
 * @param {Values} old
 * @param {Values} wanted
 * @returns {Values}
 */
export function differences(old, wanted) {
  return Object.fromEntries(
    Object.entries(wanted)
      .map(([name, value]) => /** @type {const} */ ([name, value ?? null]))
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name] ?? null)),
  );
}

/** @param {Values} values */
function withoutNulls(values) {
  return differences({}, values);
}
