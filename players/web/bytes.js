// Bytes as text, with a character for each: the form that atob gives and btoa takes.

/** @param {Uint8Array} bytes at most a save's worth */
export function bytesToText(bytes) {
    return /** @type {string} */ (Reflect.apply(String.fromCharCode, null, bytes));
}

/** @param {string} text */
export function textToBytes(text) {
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }
    return bytes;
}
