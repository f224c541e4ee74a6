import { getProperty, mergeObject } from "./utils.js";

const translations = {
  COMBAT: {
    Begin: "Begin Combat",
    End: "End Combat",
    EndConfirmation: "End this encounter and empty the tracker?",
    EndTitle: "End Combat Encounter?",
    Round: "Round",
  },
};

export const i18n = {
  lang: "en",
  translations,
  has: (key) => typeof getProperty(translations, key) === "string",
  localize: (key) => (i18n.has(key) ? getProperty(translations, key) : key),
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_slot, name) => data[name]),
  getListFormatter: (options) => new Intl.ListFormat(i18n.lang, options),
};

export async function loadLanguage(url) {
  mergeObject(translations, await (await fetch(url)).json());
}
