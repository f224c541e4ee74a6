/** @import { Child } from "../core/dom.js" */
/** @import { Translate } from "../core/types.js" */
import { el } from "../core/dom.js";
import { card, copyField } from "./parts.js";
import { ADDRESS } from "./saved.js";

/**
 * How to bring a VTT or a script to this server.
 * @param {Translate} translate
 * @param {string} key
 */
export function drawConnect(translate, key) {
  const t = (/** @type {string} */ name) => translate(`console.connect.${name}`);
  /** @type {(name: string, ...more: Child[]) => HTMLElement} */
  const step = (name, ...more) => el("li", {}, el("p", {}, t(name)), ...more);
  /** @type {(name: string, href: string) => HTMLElement} */
  const download = (name, href) => el("a", { class: "button", href, download: true }, t(name));

  return el(
    "div",
    { class: "page" },
    el("header", {}, el("h1", {}, t("title")), el("p", {}, t("lead"))),
    card(
      "link",
      t("link"),
      copyField(translate, t("link"), `${ADDRESS}#key=${encodeURIComponent(key)}`, true),
      el("p", { class: "hint" }, t("linkHint")),
    ),
    el(
      "div",
      { class: "columns" },
      card(
        "steps",
        t("foundry.title"),
        el(
          "ol",
          {},
          step(
            "foundry.install",
            copyField(translate, t("foundry.manifest"), `${ADDRESS}foundry/module.json`),
            el("p", {}, t("foundry.hosted")),
            download("foundry.download", "foundry/turnwright.zip"),
          ),
          step("foundry.enable"),
          step("foundry.play"),
        ),
      ),
      card(
        "steps",
        t("roll20.title"),
        el(
          "ol",
          {},
          step(
            "roll20.chrome",
            download("roll20.forChrome", "roll20/chrome.zip"),
            el("p", {}, t("roll20.firefox")),
            download("roll20.forFirefox", "roll20/firefox.zip"),
          ),
          step("roll20.paste"),
          step("roll20.play"),
        ),
        el("p", { class: "hint" }, t("roll20.unofficial")),
      ),
    ),
    card("scripts", t("api.title"), el("p", {}, t("api.about"), " ", el("a", { href: "reference" }, t("api.reference")))),
  );
}
