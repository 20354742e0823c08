// The audio thread. Frames of sound come by message, since a page from disk has no shared memory.
/* global AudioWorkletProcessor, registerProcessor */
import { SoundQueue } from "./sound_queue.js";

registerProcessor("zilch", class extends AudioWorkletProcessor {
    /** @type {SoundQueue | undefined} */
    #queue;

    /** @param {AudioWorkletNodeOptions} options */
    constructor(options) {
        super();
        this.port.onmessage = ({ data }) => this.#queue?.push(data);
        WebAssembly.compile(options.processorOptions.module)
            .then(SoundQueue.create)
            .then((queue) => (this.#queue = queue));
    }

    /** @type {(inputs: Float32Array[][], outputs: Float32Array[][]) => boolean} */
    process(_inputs, outputs) {
        this.#queue?.pull(outputs[0][0]);
        return true;
    }
});
