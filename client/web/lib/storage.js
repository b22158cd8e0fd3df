// Browser storage that may be missing, full or forbidden: the game then simply forgets.

const PREFIX = 'oncemore.v1.';

/** @param {() => Storage} area */
function shelf(area) {
  return {
    /**
     * @param {string} key
     * @returns {any} null if nothing is stored
     */
    read(key) {
      try {
        return JSON.parse(area().getItem(PREFIX + key) ?? 'null');
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     * @returns {boolean} whether it was stored; play goes on either way
     */
    write(key, value) {
      try {
        area().setItem(PREFIX + key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const thisTab = shelf(() => sessionStorage);
export const thisBrowser = shelf(() => localStorage);
