// The page's elements, and its one line of news.

/** @param {string} id */
export function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

let noticeTimer = 0;

/**
 * Shows a line over the picture.
 * @param {string} text
 * @param {{trouble?: boolean, seconds?: number}} options with no `seconds`, it stays
 */
export function showNotice(text, { trouble = false, seconds } = {}) {
    const notice = element("notice");
    notice.textContent = text;
    notice.classList.toggle("trouble", trouble);
    window.clearTimeout(noticeTimer);
    if (seconds) {
        noticeTimer = window.setTimeout(showNotice, seconds * 1000, "");
    }
}

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}
