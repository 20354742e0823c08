// A game's saves, in localStorage under the game's id: docs/web.md, "Saves".
import { bytesToText, textToBytes } from "./bytes.js";

/** @typedef {Map<string, Uint8Array>} SaveFiles By the files' names. */

/** The files' names, by the console's numbers for them. */
export const SAVE_NAMES = [
    ...Array.from({ length: 256 }, (_, bank) => `save${String(bank).padStart(3, "0")}.dat`),
    "save.dat",
];

/** @returns {{storage: Pick<Storage, "getItem" | "setItem" | "removeItem">, lasting: boolean}} */
function openStorage() {
    try {
        localStorage.getItem("");
        return { storage: localStorage, lasting: true };
    } catch {
        // The browser denies it to this site, or to any site within another's frame.
        const items = new Map();
        const storage = {
            getItem: (/** @type {string} */ key) => items.get(key) ?? null,
            setItem: items.set.bind(items),
            removeItem: items.delete.bind(items),
        };
        return { storage, lasting: false };
    }
}

export class Saves {
    #storage;
    #onTrouble;
    // A game can load and save thousands of times a frame. So between two flushes each file is read once and
    // written once, and any later save waits here.
    /** @type {Map<string, {content: Uint8Array | undefined, written?: boolean, failed?: boolean, waits?: boolean}>} */
    #recent = new Map();

    /**
     * @param {string} id
     * @param {(message: string) => void} onTrouble
     */
    constructor(id, onTrouble) {
        const { storage, lasting } = openStorage();
        this.id = id;
        this.lasting = lasting;
        this.#storage = storage;
        this.#onTrouble = onTrouble;
    }

    /** @param {number} number */
    load(number) {
        return this.#entry(SAVE_NAMES[number]).content;
    }

    /** @type {(number: number, content: Uint8Array) => boolean} */
    save(number, content) {
        const entry = this.#entry(SAVE_NAMES[number]);
        if (!entry.written) {
            entry.written = true;
            entry.failed = !this.#writeOrTell(SAVE_NAMES[number], content);
        } else {
            entry.waits = !entry.failed;
        }
        entry.content = entry.failed ? entry.content : content;
        return !entry.failed;
    }

    /** For after each run of frames. */
    flush() {
        for (const [name, { content, waits }] of this.#recent) {
            if (waits) {
                this.#writeOrTell(name, content);
            }
        }
        this.#recent.clear();
    }

    /** @returns {SaveFiles} */
    files() {
        return new Map([...SAVE_NAMES].sort().flatMap((name) => {
            const content = this.#read(name);
            return content ? [[name, content]] : [];
        }));
    }

    /**
     * Makes these the game's only saves, or throws and changes nothing.
     * @param {SaveFiles} files
     */
    replaceAll(files) {
        const before = this.files();
        const become = (/** @type {SaveFiles} */ wanted) => {
            SAVE_NAMES.filter((name) => !wanted.has(name)).forEach((name) => this.#write(name, undefined));
            wanted.forEach((content, name) => this.#write(name, content));
        };
        try {
            become(files);
        } catch {
            become(new Map());
            become(before);
            throw new Error("The browser has no room for these saves.");
        }
    }

    /** @param {string} name */
    #entry(name) {
        const entry = this.#recent.get(name) ?? { content: this.#read(name) };
        this.#recent.set(name, entry);
        return entry;
    }

    /** @param {string} name */
    #key(name) {
        return `zilch/1/${this.id}/${name}`; // 1 is the version of this form
    }

    /** @param {string} name */
    #read(name) {
        const text = this.#storage.getItem(this.#key(name));
        return text === null ? undefined : textToBytes(text);
    }

    /** @type {(name: string, content: Uint8Array | undefined) => void} */
    #write(name, content) {
        if (content) {
            this.#storage.setItem(this.#key(name), bytesToText(content));
        } else {
            this.#storage.removeItem(this.#key(name));
        }
    }

    /** @type {(name: string, content: Uint8Array | undefined) => boolean} */
    #writeOrTell(name, content) {
        try {
            this.#write(name, content);
        } catch {
            this.#onTrouble("The game could not be saved: the browser has no room. Any earlier save is still there.");
            return false;
        }
        if (!this.lasting) {
            this.#onTrouble("This browser will not keep the save. Export it from the menu before you leave.");
        }
        return true;
    }
}
