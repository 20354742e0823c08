// players/common/sound_queue.c, in an instance of the module that has no console.

export const MAX_PULL = 2048; // samples, and more than a frame has

export class SoundQueue {
    /** @param {WebAssembly.Module} module */
    static async create(module) {
        const { exports } = await WebAssembly.instantiate(module, { host: { load() {}, save() {} } });
        return new SoundQueue(/** @type {import("./machine.js").Exports} */ (exports));
    }

    /** @param {import("./machine.js").Exports} exports */
    constructor(exports) {
        const address = exports.allocate(MAX_PULL * Int16Array.BYTES_PER_ELEMENT);
        this.exports = exports;
        this.samples = new Int16Array(exports.memory.buffer, address, MAX_PULL);
    }

    /** @param {Int16Array} frame */
    push(frame) {
        this.samples.set(frame);
        this.exports.push_sound(this.samples.byteOffset);
    }

    /** @param {Float32Array} output */
    pull(output) {
        this.exports.pull_sound(this.samples.byteOffset, output.length);
        for (let i = 0; i < output.length; i++) {
            output[i] = this.samples[i] / 32768;
        }
    }
}
