// Saves on their way out of the browser and into it: docs/web.md, "Saves".
import { bytesToText, textToBytes } from "./bytes.js";
import { BANK_SIZE, MAX_SAVE_SIZE } from "./machine.js";
import { SAVE_NAMES } from "./saves.js";

/** @typedef {import("./saves.js").SaveFiles} SaveFiles */

const EXPORT_FORMAT = "zilch-saves";
const EXPORT_VERSION = 1;
const MAX_EXPORT_SIZE = 8 << 20; // all 257 saves make under 3 MiB

/** @type {(id: string, files: SaveFiles) => string} */
export function exportSaves(id, files) {
    const encoded = Object.fromEntries([...files].map(([name, content]) => [name, btoa(bytesToText(content))]));
    return JSON.stringify({ format: EXPORT_FORMAT, version: EXPORT_VERSION, game: id, files: encoded }, null, 2);
}

/** @type {(name: string, size: number) => boolean} */
function isPossibleSize(name, size) {
    return name === "save.dat" ? size <= MAX_SAVE_SIZE : size === BANK_SIZE;
}

/** @param {File} file */
async function parseJson(file) {
    try {
        return file.size > MAX_EXPORT_SIZE ? null : JSON.parse(await file.text());
    } catch {
        return null;
    }
}

/** @param {unknown} encoded */
function fromBase64(encoded) {
    try {
        return typeof encoded === "string" ? atob(encoded) : null;
    } catch {
        return null;
    }
}

/** @type {(id: string, file: File) => Promise<SaveFiles>} */
async function readExport(id, file) {
    const exported = await parseJson(file);
    if (exported?.format !== EXPORT_FORMAT) {
        throw new Error(`${file.name} is not a whole export of saves, nor called save.dat or saveNNN.dat.`);
    }
    if (exported.version > EXPORT_VERSION) {
        throw new Error(`${file.name} is from a later version of this game.`);
    }
    if (exported.version !== EXPORT_VERSION || typeof exported.game !== "string") {
        throw new Error(`${file.name} is damaged.`);
    }
    if (exported.game.normalize() !== id.normalize()) {
        throw new Error(`${file.name} holds the saves of another game, ${exported.game}.`);
    }
    /** @type {SaveFiles} */
    const files = new Map();
    for (const [name, encoded] of Object.entries(exported.files ?? {})) {
        const text = fromBase64(encoded);
        if (!SAVE_NAMES.includes(name) || text === null || !isPossibleSize(name, text.length)) {
            throw new Error(`${file.name} is damaged.`);
        }
        files.set(name, textToBytes(text));
    }
    if (files.size === 0) {
        throw new Error(`${file.name} holds no saves.`);
    }
    return files;
}

/**
 * Returns all the saves that there should be after an import, or throws what is wrong. An export takes the
 * place of them all, and a save.dat or saveNNN.dat only of its namesake.
 * @type {(id: string, chosen: File[], present: SaveFiles) => Promise<SaveFiles>}
 */
export async function importSaves(id, chosen, present) {
    let files = new Map(present);
    for (const file of chosen) {
        // A browser calls a second download "save (1).dat".
        const name = file.name.toLowerCase().replace(/ ?\(\d+\)/, "");
        if (!SAVE_NAMES.includes(name)) {
            if (chosen.length > 1) {
                throw new Error("Choose either one export, or files called save.dat and saveNNN.dat.");
            }
            files = await readExport(id, file);
        } else if (file.size === 0 || !isPossibleSize(name, file.size)) {
            throw new Error(`${file.name} is damaged or is no save: it has ${file.size} bytes.`);
        } else {
            files.set(name, new Uint8Array(await file.arrayBuffer()));
        }
    }
    return files;
}
