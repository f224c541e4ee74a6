/** The page's half of the Python client's helpers. */

import { CONFIG, CONST, canvas, game, isV13 } from "./globals.js";

const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;

export async function addCombatant({ id, name, initiative, hidden, flags, actor = true, ...details }) {
  const combat = game.combat ?? (await CONFIG.Combat.documentClass.create({ scene: canvas.scene.id, active: true }));
  const links = actor ? await placeActor(id, name, details) : { name };
  const row = { _id: id, initiative, hidden, flags, ...links };
  await combat.createEmbeddedDocuments("Combatant", [row], { keepId: true });
  return id;
}

/** Ids differ by kind, so a module that mixes them up finds nothing. Tokens stand well apart. */
async function placeActor(id, name, { owner, system, items, disposition, token }) {
  const [actorId, tokenId] = [`actor-${id}`, `token-${id}`];
  const ownership = Object.fromEntries([owner ?? []].flat().map((user) => [user, 3]));
  const actor = { _id: actorId, name, type: owner ? "character" : "npc", system, items, ownership };
  if (!game.actors.has(actorId)) await CONFIG.Actor.documentClass.create(actor, { keepId: true });
  const { scene, grid } = canvas;
  const place = { x: scene.tokens.size * grid.size * 3, disposition: disposition ?? (owner ? FRIENDLY : HOSTILE) };
  const row = { _id: tokenId, name, actorId, ...place, ...token };
  if (!scene.tokens.has(tokenId)) await scene.createEmbeddedDocuments("Token", [row], { keepId: true });
  return { actorId, tokenId, sceneId: scene.id };
}

export function target(ids) {
  for (const token of game.user.targets) token.setTarget(false, { releaseOthers: false });
  for (const id of ids) game.combat.combatants.get(id).token.object.setTarget(true, { releaseOthers: false });
}

export function state() {
  if (!game.combat) return null;
  const { round, turn, combatant, flags } = game.combat;
  return { round, turn, combatant: combatant?.id ?? null, flags, time: game.time.worldTime };
}

/** v12's sidebar is always dark. */
export function applyTheme() {
  const light = isV13() && matchMedia("(prefers-color-scheme: light)").matches;
  document.body.classList.toggle("theme-light", light);
  document.body.classList.toggle("theme-dark", !light);
}
