/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Strings go in as text, never as markup.
 * @param {string} tag
 * @param {string | (string | Node)[]} content
 * @param {string} [className]
 */
export function element(tag, content, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...[content].flat());
  return made;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {Record<string, string>} texts By the ids of their elements.
 */
export function setTexts(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/**
 * Dims the buttons that have nothing to do. Unlike disabled ones, they keep the focus.
 * @param {Record<string, boolean>} isIdle By their ids.
 */
export function setIdle(isIdle) {
  for (const [id, idle] of Object.entries(isIdle)) byId(id).setAttribute("aria-disabled", String(idle));
}

/** @param {Record<string, () => unknown>} actions By the ids of their buttons. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = () => byId(id).getAttribute("aria-disabled") === "true" || action();
  }
}

/**
 * Keys that work anywhere while `part` is shown, unless the control with the focus has a use for them.
 * @param {HTMLElement} part
 * @param {Record<string, () => unknown>} actions By names such as "home", "n" and "ctrl+shift+z".
 */
export function onKeys(part, actions) {
  addEventListener("keydown", (event) => {
    const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    const action = actions[prefix + event.key?.toLowerCase()];
    if (!action || event.altKey || event.defaultPrevented || part.closest("[hidden]") || isForItsControl(event)) return;
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function isForItsControl({ target, key }) {
  const is = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  if (is("[type=range], [type=radio], .scrolls")) return /^(Arrow|Home|End| )/.test(key);
  return is("button, summary, [type=checkbox]") ? key === " " : is("input, select, textarea");
}
