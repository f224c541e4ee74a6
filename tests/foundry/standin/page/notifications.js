import { parseHTML } from "./dom.js";
import { game, isV13 } from "./globals.js";
import { record } from "./records.js";

const LIFETIME = 5000;
let lastId = 0;

export const notifications = {
  notify(text, type = "info", { localize = false, permanent = false, format } = {}) {
    let message = localize ? game.i18n.localize(text) : String(text);
    if (format && isV13()) message = game.i18n.format(text, format);
    const id = ++lastId;
    const element = parseHTML(`<li class="notification ${type}" data-id="${id}">${message}</li>`);
    document.querySelector("#notifications").append(element);
    record("notifications", { type, message: element.textContent });
    if (!permanent) setTimeout(() => element.remove(), LIFETIME);
    return isV13() ? { id, type, message, remove: () => element.remove() } : id;
  },

  info: (text, options) => notifications.notify(text, "info", options),
  warn: (text, options) => notifications.notify(text, "warning", options),
  error: (text, options) => notifications.notify(text, "error", options),

  remove(which) {
    document.querySelector(`#notifications [data-id="${which.id ?? which}"]`)?.remove();
  },
};
