const listeners = new Map();
let lastId = 0;

/** A callback that throws is reported, and stops neither its caller nor the callbacks after it. */
export function guarded(callback, ...args) {
  try {
    return callback(...args);
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

function fire(hook, listener, args) {
  if (listener.once) Hooks.off(hook, listener.id);
  return guarded(listener.callback, ...args);
}

export const Hooks = {
  on(hook, callback, { once = false } = {}) {
    listeners.set(hook, [...(listeners.get(hook) ?? []), { id: ++lastId, callback, once }]);
    return lastId;
  },

  once: (hook, callback) => Hooks.on(hook, callback, { once: true }),

  off(hook, which) {
    const kept = (listeners.get(hook) ?? []).filter(({ id, callback }) => id !== which && callback !== which);
    listeners.set(hook, kept);
  },

  call: (hook, ...args) => (listeners.get(hook) ?? []).every((each) => fire(hook, each, args) !== false),

  callAll(hook, ...args) {
    for (const listener of listeners.get(hook) ?? []) fire(hook, listener, args);
    return true;
  },
};
