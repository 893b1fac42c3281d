// Makes elements. Strings become text, never markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.addEventListener("click", value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const html = (name, attributes = {}, ...children) => filled(document.createElement(name), attributes, children);

export const svg = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

export const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);

export const format = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const provinceOf = (place) => place.split("/")[0];
