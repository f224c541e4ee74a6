/**
 * A combatant on the map. Lengths are in grid squares.
 * @typedef {object} Figure
 * @property {string} id
 * @property {string} side
 * @property {boolean} hidden
 * @property {string | null} scene
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} width
 * @property {number} height
 * @property {string} [adjacent]  The enemy that it was last beside.
 */

/** Less than a square, with room for hexes and for tokens that are off the grid. */
const REACH = 0.45;

/**
 * The enemy beside each figure. One keeps its opponent while they stay together, and nobody is given a hidden one.
 * @param {Figure[]} figures  Those still in the fight.
 * @returns {Map<string, string>}
 */
export function adjacentEnemies(figures) {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const one of figures) {
    const beside = figures
      .filter((other) => other.side !== one.side && !other.hidden && other.scene === one.scene && touch(one, other))
      .sort((a, b) => distance(one, a) - distance(one, b));
    const enemy = beside.find(({ id }) => id === one.adjacent) ?? beside[0];
    if (enemy) found.set(one.id, enemy.id);
  }
  return found;
}

/**
 * A figure is taken to be as tall as it is wide, and to reach one standing just above it.
 * @param {Figure} a
 * @param {Figure} b
 */
function touch(a, b) {
  return (
    Math.max(a.x - b.x - b.width, b.x - a.x - a.width) < REACH &&
    Math.max(a.y - b.y - b.height, b.y - a.y - a.height) < REACH &&
    Math.max(a.z - b.z - b.width, b.z - a.z - a.width) < REACH
  );
}

/**
 * @param {Figure} a
 * @param {Figure} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x + (a.width - b.width) / 2, a.y - b.y + (a.height - b.height) / 2);
}
