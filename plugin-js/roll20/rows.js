// The Turn Tracker's rows: reading what somebody did to them, and laying out a round in them.
// Players' browsers get the rows whole, so they are made from the players' view.

/** @import { Translate, View } from "../core/types.js" */
import { inert } from "./chat-text.js";

/** @typedef {{ id: string, pr?: string | number, custom?: string, formula?: string, _pageid?: string }} Row */

export const CUSTOM = "-1";
/** Extra keys may not survive a drag, so our own custom rows are known by how they begin. */
const OURS = "» ";

const isToken = (/** @type {Row} */ row) => row.id !== CUSTOM;
const isTheGMs = (/** @type {Row} */ row) => !isToken(row) && !String(row.custom).startsWith(OURS);

/**
 * @param {string} order
 * @returns {Row[] | null} Null if it is not a list of rows.
 */
export function parseRows(order) {
  try {
    const rows = JSON.parse(order || "[]");
    return rows.map((/** @type {Row} */ row) => ({ ...row, id: row.id.toString() }));
  } catch {
    return null;
  }
}

/**
 * Each token's first row, by its id.
 * @param {Row[]} rows
 */
export function tokenRows(rows) {
  /** @type {Map<string, Row>} */
  const first = new Map();
  for (const row of rows) if (isToken(row) && !first.has(row.id)) first.set(row.id, row);
  return first;
}

/**
 * We never write a plain number, so one is a total from the table. Add Turn's 0 is not.
 * @param {Row[]} rows
 * @returns {Record<string, number>}
 */
export function totalsIn(rows) {
  const totals = rows.filter(isToken).map(({ id, pr }) => /** @type {const} */ ([id, Number(String(pr).replace(",", "."))]));
  return Object.fromEntries(totals.filter(([, total]) => total && Math.abs(total) <= 1e9));
}

/**
 * Roll20's Next moves the top row to the bottom, and Previous the reverse. With two rows they are
 * the same, and count as Next.
 * @param {Row[]} before
 * @param {Row[]} after
 * @returns {"next" | "back" | null}
 */
export function moveBetween(before, after) {
  // A custom row's value changes as it reaches the top.
  const names = (/** @type {Row[]} */ rows) => JSON.stringify(rows.map((row) => (isToken(row) ? [row.id, String(row.pr)] : row.custom)));
  if (before.length < 2 || names(before) === names(after)) return null;
  if (names(after) === names([...before.slice(1), before[0]])) return "next";
  return names(after) === names([...before.slice(-1), ...before.slice(0, -1)]) ? "back" : null;
}

/**
 * Deleting one of a token's several rows takes the token out of the fight.
 * @param {Row[]} before
 * @param {Row[]} after
 */
export function withoutDeleted(before, after) {
  if (before.length !== after.length + 1) return after;
  const deleted = before.find((row, index) => row.id !== after[index]?.id);
  return deleted && isToken(deleted) ? after.filter(({ id }) => id !== deleted.id) : after;
}

/**
 * @param {Row[]} rows  As they are: every token in them, and the GM's own rows, will keep a place.
 * @param {View} players
 * @param {number} roundsPassed  Since the rows were last laid out.
 * @param {Translate} t
 * @returns {Row[]}
 */
export function roundRows(rows, players, roundsPassed, t) {
  const tokens = tokenRows(rows);
  /** @type {Record<"current" | "waiting" | "done", Row[]>} */
  const laid = { current: [], waiting: [], done: [] };
  if (players.prompt) laid.current.push(ourRow(players.prompt.text));
  for (const step of players.order) {
    if (!step.acts.length && step.status !== "done") laid[step.status].push(ourRow(step.label));
    for (const { combatant, status } of step.acts) {
      const row = tokens.get(combatant);
      if (row && status !== "lost") laid[status === "held" ? "waiting" : status].push({ ...row, pr: phaseOf(step.label) });
    }
  }
  const acting = tokenRows(Object.values(laid).flat());
  const idle = [...tokens.values()].filter(({ id }) => !acting.has(id)).map((row) => ({ ...row, pr: "" }));
  // It also makes sure that no two rotations of the rows look alike.
  const round = ourRow(players.round ? t("chat.round", { round: players.round }) : t("round.surprise"));
  const own = rows.filter(isTheGMs).map((row) => counted(row, roundsPassed));
  return [...laid.current, ...laid.waiting, round, ...own, ...laid.done, ...idle];
}

/**
 * One row a token, in the order they stand, with numbers that sort that way where they have none of their own.
 * @param {Row[]} rows
 * @param {Record<string, number>} totals
 * @returns {Row[]}
 */
export function ordinaryRows(rows, totals) {
  const tokens = [...tokenRows(rows).values()];
  const allRolled = tokens.every(({ id }) => id in totals);
  const numbered = tokens.map((row, index) => ({ ...row, pr: allRolled ? totals[row.id] : tokens.length - index }));
  return [...numbered, ...rows.filter(isTheGMs)];
}

/** @param {string} text */
function ourRow(text) {
  return { id: CUSTOM, pr: "", custom: OURS + inert(text) };
}

/** @param {string} label */
function phaseOf(label) {
  const phase = inert(label.split(":")[0]).trim();
  return Number.isNaN(Number(phase.replace(",", "."))) ? phase : `·${phase}`;
}

/**
 * Roll20 applies a row's formula when it reaches the top, which under us it never does.
 * @param {Row} row
 * @param {number} rounds
 */
function counted(row, rounds) {
  const value = Number(row.pr) + Number(row.formula) * rounds;
  return rounds && row.formula && Number.isFinite(value) ? { ...row, pr: value } : row;
}
