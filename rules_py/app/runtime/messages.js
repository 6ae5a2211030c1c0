// What crosses between the page and Python. worker/messages.py has the same shapes, and says what each field means.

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
 * @property {Record<string, string>} [store]
 * @property {number} [millis]
 * @property {number} [zone]
 * @property {Record<string, number>} [shelf]
 * @property {string[]} [drawn]
 * @property {boolean} [current]
 */

/**
 * @typedef {object} Reply
 * @property {string} [html]
 * @property {unknown} [memory]
 * @property {Record<string, string | null>} writes
 * @property {boolean} [again]
 * @property {string[]} [in_use]
 * @property {[string, string, number | null][]} [lit]
 * @property {string} [odds]
 * @property {string} [meanwhile]
 * @property {{name: string, text: string}} [download]
 * @property {number} [row]
 * @property {[string, string][]} [figures]
 * @property {string} [go]
 * @property {Record<string, string>} [elsewhere]
 * @property {string} [book]
 * @property {string} [first]
 */

export {};
