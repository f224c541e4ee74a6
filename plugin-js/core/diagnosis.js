// A stopped server and a browser's refusal fail in exactly the same way, so the cause is a judgement.

/** @typedef {"mixedContent" | "localNetwork" | "insecurePage" | "safari"} Cause */

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE = /^(10(\.\d+){3}|192\.168(\.\d+){2}|172\.(1[6-9]|2\d|3[01])(\.\d+){2}|.+\.local)$/;

/**
 * The browser rule most likely to stand between a page and the server; undefined if none does.
 * @param {{ protocol: string, hostname: string }} page
 * @param {{ protocol: string, hostname: string }} server
 * @param {{ isSafari: boolean, mayReachLocal: boolean }} browser
 * @returns {Cause | undefined}
 */
export function likelyBlock(page, server, { isSafari, mayReachLocal }) {
  if (!page.protocol.startsWith("http") || LOOPBACK.test(page.hostname)) return undefined;
  const onThisMachine = LOOPBACK.test(server.hostname);
  const isNearer = onThisMachine || (PRIVATE.test(server.hostname) && !PRIVATE.test(page.hostname));
  if (page.protocol === "http:") return isNearer ? "insecurePage" : undefined;
  if (server.protocol === "http:" && !onThisMachine) return "mixedContent";
  if (server.protocol === "http:" && isSafari) return "safari";
  return isNearer && !mayReachLocal ? "localNetwork" : undefined;
}

/** @param {string} address */
export async function diagnose(address) {
  if (!globalThis.document) return undefined; // These rules bind pages, not an extension's worker.
  const isSafari = navigator.vendor.startsWith("Apple");
  return likelyBlock(location, new URL(address), { isSafari, mayReachLocal: await mayReachLocal() });
}

/** Chrome has renamed this permission. A browser that knows neither name does not ask for it. */
async function mayReachLocal() {
  for (const name of ["loopback-network", "local-network-access"]) {
    const status = await navigator.permissions?.query(/** @type {any} */ ({ name })).catch(() => null);
    if (status) return status.state === "granted";
  }
  return true;
}
