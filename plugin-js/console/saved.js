// What this browser remembers. Servers under different paths of one site each keep their own.

/** The server's address, ending in a slash. */
export const ADDRESS = new URL("..", import.meta.url).href;

/** @param {string} name */
export function recall(name) {
  return localStorage.getItem(ADDRESS + name);
}

/**
 * @param {string} name
 * @param {string | null} value  Null forgets it.
 */
export function remember(name, value) {
  if (value === null) localStorage.removeItem(ADDRESS + name);
  else localStorage.setItem(ADDRESS + name, value);
}
