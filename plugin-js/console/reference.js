const spec = await (await fetch("openapi.json")).json();
// Relative to this page, so that "Try it out" works under a path prefix too.
spec.servers = [{ url: new URL("api/v1", location.href).href }];
/** @type {any} */ (window).SwaggerUIBundle({ spec, dom_id: "#reference", validatorUrl: null });

export {};
