// A content script cannot be a module, but it can import one.
if (/^\/editor\/?$/.test(location.pathname)) import(chrome.runtime.getURL("roll20/main.js"));
