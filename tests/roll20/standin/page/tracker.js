import { find, make } from "./dom.js";

const KNOWN_KEYS = ["id", "pr", "custom", "formula", "_pageid"];

export function createTracker(campaign, switches) {
  const dialog = find(".ui-dialog");

  function rows() {
    try {
      return JSON.parse(campaign.get("turnorder"));
    } catch {
      return [];
    }
  }

  function edit(change) {
    const known = (row) => Object.fromEntries(Object.entries(row).filter(([key]) => KNOWN_KEYS.includes(key)));
    const order = switches.extra_keys ? rows() : rows().map(known);
    change(order);
    campaign.save({ turnorder: JSON.stringify(order) });
  }

  function nextTurn() {
    edit((order) => {
      order.push(...order.splice(0, 1));
      if (order[0]?.id === "-1" && order[0].formula) order[0].pr = Number(order[0].pr) + Number(order[0].formula);
    });
  }

  function cell(className, text, asHtml) {
    const span = make("span", className);
    span[asHtml ? "innerHTML" : "textContent"] = text ?? "";
    return span;
  }

  function drawRow(row, index) {
    const custom = row.id === "-1";
    const token = campaign.pages.get(row._pageid)?.thegraphics?.get(row.id);
    const hidden = token?.get("layer") === "gmlayer";
    if ((!custom && !token) || (hidden && !window.is_gm)) return [];
    const named = window.is_gm || token?.get("showplayers_name");
    const name = cell("name", custom ? row.custom : named ? token.get("name") : "", custom && switches.html_names);
    const value = cell("initiative", row.pr, switches.html_names);
    value.contentEditable = "plaintext-only";
    value.onkeydown = ({ key }) => key === "Enter" && edit((order) => (order[index].pr = value.textContent));
    const remove = make("button", "remove", "×");
    remove.onclick = () => edit((order) => order.splice(index, 1));
    const item = make("li", hidden ? "token gmlayer" : "token", name, value, remove);
    Object.assign(item.dataset, { tokenid: row.id, currentindex: index });
    return item;
  }

  const draw = () => find(".characterlist").replaceChildren(...rows().flatMap(drawRow));
  const redraw = () => dialog.hidden || draw();
  const show = () => (dialog.hidden = !campaign.get("initiativepage"));
  const initiativewindow = { model: campaign, nextTurn };
  const clicks = {
    "#startrounds": () => campaign.save({ initiativepage: true }),
    ".close": () => campaign.save({ initiativepage: false }),
    ".next": () => (switches.button_calls_method ? initiativewindow.nextTurn() : nextTurn()),
    ".previous": () => edit((order) => order.unshift(...order.splice(-1))),
    ".sort": () => edit((order) => order.sort((a, b) => (Number(b.pr) || 0) - (Number(a.pr) || 0))),
    ".clear": () => edit((order) => order.splice(0)),
  };
  for (const [selector, click] of Object.entries(clicks)) find(selector).onclick = click;
  campaign.on("change:turnorder", redraw).on("change:initiativepage", show);
  show();
  draw();
  return { initiativewindow, edit, redraw };
}
