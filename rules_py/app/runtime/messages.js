// What crosses between the page and Python. messages.py has the same shapes, and says what each field means.

/**
 * @typedef {object} ReaderEvent
 * @property {string} action
 * @property {string} [argument]
 * @property {string | string[] | null} [value]
 * @property {string} [move]
 */

/**
 * @typedef {object} Request
 * @property {string} op
 * @property {object} spec
 * @property {unknown} [memory]
 * @property {ReaderEvent[]} [events]
 * @property {Record<string, string | null>} [changes]
 * @property {number} [millis]
 * @property {boolean} [current]
 */

/**
 * @typedef {object} Reply
 * @property {string} [html]
 * @property {unknown} [memory]
 * @property {any} data
 * @property {Record<string, string | null>} writes
 * @property {string[]} spare
 * @property {string[]} read
 * @property {boolean} again
 */

export {};
