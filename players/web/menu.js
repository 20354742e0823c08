// The menu, behind which the game waits: the keys, and the export and import of saves.
import { element, messageOf } from "./page.js";
import { exportSaves, importSaves } from "./save_files.js";

/** @type {(name: string, content: BlobPart) => HTMLAnchorElement} */
function downloadLink(name, content) {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    return Object.assign(document.createElement("a"), { href, download: name, textContent: name });
}

/** @type {(text: string, trouble?: boolean) => void} */
function showOutcome(text, trouble = false) {
    element("outcome").textContent = text;
    element("outcome").classList.toggle("trouble", trouble);
}

export class Menu {
    #dialog = /** @type {HTMLDialogElement} */ (element("menu"));
    #saves;
    #events;
    /** @type {HTMLAnchorElement[]} The export first, and then each save. */
    #links = [];

    /**
     * @param {import("./saves.js").Saves} saves
     * @param {{onToggle: () => void, onImport: () => void}} events
     */
    constructor(saves, events) {
        this.#saves = saves;
        this.#events = events;
        const chooser = /** @type {HTMLInputElement} */ (element("import-files"));
        this.#dialog.onclose = events.onToggle;
        element("resume").onclick = () => this.toggle();
        element("export").onclick = () => this.#links[0].click();
        element("import").onclick = () => chooser.click();
        chooser.onchange = () => {
            const chosen = [...(chooser.files ?? [])];
            chooser.value = "";
            this.#import(chosen).catch((error) => showOutcome(`${messageOf(error)} Nothing was changed.`, true));
        };
    }

    get isOpen() {
        return this.#dialog.open;
    }

    toggle() {
        if (this.isOpen) {
            this.#dialog.close();
        } else {
            this.#listSaves();
            showOutcome("");
            this.#dialog.showModal();
            this.#events.onToggle();
        }
    }

    #listSaves() {
        const { id, lasting } = this.#saves;
        const files = this.#saves.files();
        const links = [...files].map(([name, content]) => downloadLink(name, content.slice()));
        this.#links.forEach((link) => URL.revokeObjectURL(link.href));
        this.#links = [downloadLink(`${id} saves.json`, exportSaves(id, files)), ...links];
        const where = lasting ? "Kept in this browser:" : "Kept only until this page closes:";
        const list = files.size > 0 ? [where, ...links.flatMap((link) => [" ", link])] : ["There are none yet."];
        element("save-list").replaceChildren(...list);
        element("export").toggleAttribute("disabled", files.size === 0);
    }

    /** @param {File[]} chosen */
    async #import(chosen) {
        const present = this.#saves.files();
        const files = await importSaves(this.#saves.id, chosen, present);
        if (chosen.length > 0 && (present.size === 0 || confirm("Replace your saves, and restart the game?"))) {
            this.#saves.replaceAll(files);
            this.#events.onImport();
            this.#listSaves();
            showOutcome("Imported. The game will start again with these saves.");
        } else {
            showOutcome("Nothing was changed.");
        }
    }
}
