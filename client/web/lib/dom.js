// Views describe the page with h(); render() changes the real nodes to match. Nodes that stay keep
// their focus, hover and half-finished clicks, and strings only ever become text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Leaf[]}} View */
/** @typedef {View | string | null} Leaf null holds the place of something that is left out */
/** @typedef {View | string | number | boolean | null | undefined} Single */
/** @typedef {Single | (Single | Single[])[]} Child */

const SVG_TAGS = new Set(['svg', 'g', 'path', 'text']);

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * @param {Child[]} children
 * @returns {Leaf[]}
 */
function leaves(children) {
  return children.flat(2).map((child) => {
    if (typeof child === 'number') return String(child);
    return child && child !== true ? child : null;
  });
}

/**
 * Props are attributes, except `key` (identity among siblings), `classes` (name: on or off), `vars`
 * (CSS variables), `on…` (listeners), `mounted` (called once with the element).
 * @param {string} selector a tag with classes, such as "button.primary"
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, { classes = {}, ...props } = {}, ...children) {
  const [tag, ...names] = selector.split('.');
  names.push(...Object.keys(classes).filter((name) => classes[name]));
  if (names.length) props.class = names.join(' ');
  if (tag === 'button') props.type ??= 'button';
  return { tag, props, children: leaves(children) };
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (name === 'key' || name === 'mounted') return;
  if (name === 'vars') {
    for (const key in value) element.style.setProperty(`--${key}`, String(value[key]));
  } else if (name.startsWith('on')) {
    // A handler that happened to return false would cancel the event.
    Reflect.set(element, name, value ? (/** @type {Event} */ event) => void value(event) : null);
  } else if (name === 'value') {
    // Setting it needlessly would cut short what an input method is composing.
    if (!element.matches('input') || Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? '');
  } else if (value === undefined || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : String(value));
  }
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 */
function update(element, view) {
  const before = drawn.get(element);
  if (before === view) return;
  drawn.set(element, view);
  // An element whose view never has children is left to whoever else fills it.
  if (view.children.length || before?.children.length) patch(element, view.children);
  for (const name in { ...before?.props, ...view.props }) {
    if (view.props[name] !== before?.props[name]) setProp(element, name, view.props[name]);
  }
}

/**
 * @param {View} view
 * @returns {HTMLElement}
 */
export function build(view) {
  const namespace = SVG_TAGS.has(view.tag) ? '2000/svg' : '1999/xhtml';
  const element = /** @type {HTMLElement} */ (document.createElementNS(`http://www.w3.org/${namespace}`, view.tag));
  update(element, view);
  if (view.props.mounted) queueMicrotask(() => view.props.mounted(element));
  return element;
}

/**
 * @param {Node} node
 * @param {Leaf} leaf
 */
function fits(node, leaf) {
  if (leaf === null) return node instanceof Comment;
  if (typeof leaf === 'string') return node instanceof Text;
  const view = drawn.get(node);
  return view?.tag === leaf.tag && view.props.key === leaf.props.key;
}

/** @param {Leaf} leaf */
function create(leaf) {
  if (leaf === null) return new Comment();
  return typeof leaf === 'string' ? new Text(leaf) : build(leaf);
}

/**
 * @param {Element} parent
 * @param {Leaf[]} wanted
 */
function patch(parent, wanted) {
  const nodes = [...parent.childNodes];
  for (const leaf of wanted) {
    if (leaf && typeof leaf !== 'string' && leaf.props.key !== undefined) {
      const place = nodes.findIndex((node) => fits(node, leaf));
      for (const gone of nodes.splice(0, Math.max(place, 0))) gone.remove();
    }
    const node = nodes.shift();
    if (!node) parent.append(create(leaf));
    else if (!fits(node, leaf)) node.replaceWith(create(leaf));
    else if (leaf && typeof leaf !== 'string') update(/** @type {HTMLElement} */ (node), leaf);
    else if (leaf && node.nodeValue !== leaf) node.nodeValue = leaf;
  }
  for (const gone of nodes) gone.remove();
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  patch(parent, leaves(children));
}

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function find(selector) {
  return document.querySelector(selector);
}
