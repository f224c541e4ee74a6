/** @import { Translate } from "./types.js" */

/**
 * Interface text for a host with no translation machinery of its own.
 * @param {...(string | URL)} urls  Of language files. The first that has a key gives its text.
 * @returns {Promise<Translate>}
 */
export async function loadText(...urls) {
  const files = await Promise.all(urls.map(async (url) => (await (await fetch(url)).json()).TURNWRIGHT));
  return (key, slots = {}) => {
    const text = files.map((texts) => key.split(".").reduce((part, name) => part?.[name], texts)).find(Boolean) ?? key;
    return String(text).replace(/\{(\w+)\}/g, (slot, name) => String(slots[name] ?? slot));
  };
}
