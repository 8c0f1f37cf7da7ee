/* exported make, makeSvg, required, tidyNumber */

/**
 * Text goes in as text nodes, so nothing that a student wrote is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
function makeSvg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
  element.append(...children);
  return element;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function required(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

/**
 * @param {number} value
 * @returns {string}
 */
function tidyNumber(value) {
  if (Number.isNaN(value)) {
    return "–";
  }
  return `${Math.abs(value) < 1 ? Number(value.toPrecision(3)) : Number(value.toFixed(2))}`;
}

// On paper nothing can be opened, so advice and warnings are opened for it.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")].filter((part) => !part.closest("#code, table"));
  closed.forEach((part) => part.setAttribute("open", ""));
  addEventListener("afterprint", () => closed.forEach((part) => part.removeAttribute("open")), { once: true });
});
