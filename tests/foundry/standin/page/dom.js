export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function parseHTML(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return document.adoptNode(template.content.firstElementChild);
}

/** Enough of jQuery to tell a module that forgets to unwrap v12's hook arguments. */
export function jQueryLike(...elements) {
  return {
    ...elements,
    length: elements.length,
    jquery: "3.7.1",
    get: (index) => elements[index],
    find: (selector) => jQueryLike(...elements.flatMap((each) => [...each.querySelectorAll(selector)])),
    data: (name) => elements[0]?.getAttribute(`data-${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`),
  };
}

export class FormDataExtended extends FormData {
  constructor(form) {
    super(form);
    this.object = {};
    for (const field of form.elements) {
      const skipped = field.disabled || field.tagName === "BUTTON" || (field.type === "radio" && !field.checked);
      if (field.name && !skipped) this.object[field.name] = valueOf(field);
    }
  }
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.multiple) return [...field.selectedOptions].map((option) => option.value);
  const numeric = ["number", "range"].includes(field.type) || field.dataset.dtype === "Number";
  if (numeric) return field.value === "" ? null : Number(field.value);
  return field.value;
}
