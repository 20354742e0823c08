// Plays the console's sound, from the first gesture on: browsers allow none before it.
import { SAMPLE_RATE } from "./machine.js";
import { element, messageOf, showNotice } from "./page.js";
import { MAX_PULL, SoundQueue } from "./sound_queue.js";

export class Speaker {
    muted = false;
    #module;
    #paused = false;
    /** @type {AudioContext | undefined} */
    #context;
    /** @type {((frame: Int16Array) => void) | undefined} */
    #send;

    /** @param {BufferSource} module */
    constructor(module) {
        this.#module = module;
    }

    /** For every gesture, since a phone may take the sound away at any time. */
    wake() {
        if (!this.#context) {
            this.#open().catch((error) => {
                showNotice(`There is no sound: ${messageOf(error)}`, { trouble: true, seconds: 8 });
            });
        } else if (!this.#paused && this.#context.state !== "running") {
            this.#context.resume();
        }
    }

    /** @param {boolean} paused */
    setPaused(paused) {
        this.#paused = paused;
        if (paused) {
            this.#context?.suspend();
        } else {
            this.#context?.resume();
        }
    }

    /** @param {Int16Array} frame */
    play(frame) {
        if (this.#context?.state === "running" && !this.muted) {
            this.#send?.(frame.slice()); // posting a view would copy all the memory behind it
        }
    }

    async #open() {
        const context = (this.#context = new AudioContext({ sampleRate: SAMPLE_RATE }));
        const source = context.audioWorklet ? await this.#inWorklet(context) : await this.#inPage(context);
        source.connect(context.destination);
    }

    /** @param {AudioContext} context */
    async #inWorklet(context) {
        // From disk, a blob: URL would be refused.
        const script = encodeURIComponent(element("worklet").textContent ?? "");
        await context.audioWorklet.addModule(`data:text/javascript,${script}`);
        const node = new AudioWorkletNode(context, "zilch", {
            numberOfInputs: 0,
            outputChannelCount: [1],
            processorOptions: { module: this.#module },
        });
        this.#send = (frame) => node.port.postMessage(frame);
        return node;
    }

    /**
     * A page that comes by plain HTTP, as from an author's computer to their phone, is given no worklets.
     * @param {AudioContext} context
     */
    async #inPage(context) {
        const queue = await SoundQueue.create(await WebAssembly.compile(this.#module));
        const node = context.createScriptProcessor(MAX_PULL, 0, 1);
        node.onaudioprocess = ({ outputBuffer }) => queue.pull(outputBuffer.getChannelData(0));
        this.#send = (frame) => queue.push(frame);
        return node;
    }
}
