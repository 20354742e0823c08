// The console: the other side of module.c. It needs no browser, so the tests and the benchmark use it too.

export const WIDTH = 240;
export const HEIGHT = 192;
export const SAMPLE_RATE = 44100;
export const FRAME_SAMPLES = 735;
export const MAX_SAVE_SIZE = 16384;
export const BANK_SIZE = 8192;

/**
 * @typedef {object} Exports Pointers are offsets in `memory`.
 * @property {WebAssembly.Memory} memory
 * @property {(size: number) => number} allocate
 * @property {(file: number, size: number) => number} power_on
 * @property {() => number} path_name
 * @property {(held: number) => void} hold_buttons
 * @property {() => number} run_frame
 * @property {() => number} picture
 * @property {(seconds: number) => number} frames_due
 * @property {() => void} resume
 * @property {(samples: number) => void} push_sound
 * @property {(samples: number, count: number) => void} pull_sound
 */

/**
 * @typedef {object} SaveKeeper
 * @property {(number: number) => Uint8Array | undefined} load
 * @property {(number: number, content: Uint8Array) => boolean} save
 */

export class Machine {
    /**
     * @param {BufferSource} module
     * @param {Uint8Array} game a package
     * @param {SaveKeeper} saves
     */
    static async create(module, game, saves) {
        const host = {
            /** @type {(number: number, content: number) => number} */
            load(number, content) {
                const save = saves.load(number)?.subarray(0, MAX_SAVE_SIZE);
                machine.bytesFrom(content).set(save ?? []);
                return save?.length ?? -1;
            },
            /** @type {(number: number, content: number, size: number) => boolean} */
            save: (number, content, size) => saves.save(number, machine.bytesFrom(content).slice(0, size)),
        };
        const { instance } = await WebAssembly.instantiate(module, { host });
        /** @type {Machine} */
        const machine = new Machine(/** @type {Exports} */ (instance.exports), game);
        return machine;
    }

    /**
     * @param {Exports} exports
     * @param {Uint8Array} game
     */
    constructor(exports, game) {
        this.exports = exports;
        this.gameSize = game.length;
        this.gameAddress = exports.allocate(game.length);
        if (this.gameAddress) {
            this.bytesFrom(this.gameAddress).set(game);
        }
        this.restart();
    }

    /** @param {number} address */
    bytesFrom(address) {
        return new Uint8Array(this.exports.memory.buffer, address);
    }

    /** @param {number} address */
    textAt(address) {
        const bytes = this.bytesFrom(address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    restart() {
        const problem = this.exports.power_on(this.gameAddress, this.gameSize);
        if (problem) {
            throw new Error(this.textAt(problem));
        }
    }

    /** Returns the frame's samples, which last until the next frame. */
    runFrame() {
        return new Int16Array(this.exports.memory.buffer, this.exports.run_frame(), FRAME_SAMPLES);
    }

    /** The last frame's pixels: red, green, blue and alpha. */
    picture() {
        return new Uint8ClampedArray(this.exports.memory.buffer, this.exports.picture(), WIDTH * HEIGHT * 4);
    }
}
