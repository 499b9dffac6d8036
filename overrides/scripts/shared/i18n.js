/** @type {Record<string, string>} */
let translations = {};

/** @param {Record<string, string>} messages */
export function setTranslations(messages) {
  translations = messages;
}

/**
 * Translate a complete sentence and fill its placeholders. `message` must be a string literal,
 * because the bundler extracts messages from the source code.
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
export function t(message, values = {}) {
  return (translations[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}
