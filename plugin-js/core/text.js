/** @import { Translate } from "./types.js" */

/**
 * Interface text for a host with no translation machinery of its own.
 * @param {string | URL} url  Of a language file.
 * @returns {Promise<Translate>}
 */
export async function loadText(url) {
  const { TURNWRIGHT: texts } = await (await fetch(url)).json();
  return (key, slots = {}) => {
    const text = key.split(".").reduce((part, name) => part?.[name], texts) ?? key;
    return String(text).replace(/\{(\w+)\}/g, (slot, name) => String(slots[name] ?? slot));
  };
}
