// Shows the picture as large as fits. It is enlarged by the next whole factor and then shrunk smoothly, so its
// pixels stay even squares, and only the line of screen pixels that two of them share is blended.
import { HEIGHT, WIDTH } from "./machine.js";
import { element } from "./page.js";

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

export class Display {
    #screen = contextOf(/** @type {HTMLCanvasElement} */ (element("screen")));
    #unscaled = contextOf(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
    #pixelRatio = 0;

    constructor() {
        new ResizeObserver(() => this.#fit()).observe(element("stage"));
    }

    /** @param {Uint8ClampedArray<ArrayBuffer>} pixels */
    show(pixels) {
        this.#unscaled.putImageData(new ImageData(pixels, WIDTH), 0, 0);
        if (this.#pixelRatio === devicePixelRatio) {
            this.#draw();
        } else {
            this.#fit(); // the window has moved to another screen
        }
    }

    #draw() {
        const { width, height } = this.#screen.canvas;
        this.#screen.imageSmoothingEnabled = false;
        this.#screen.drawImage(this.#unscaled.canvas, 0, 0, width, height);
    }

    #fit() {
        const ratio = (this.#pixelRatio = devicePixelRatio);
        const stage = element("stage").getBoundingClientRect();
        const width = Math.round(stage.width * ratio);
        const height = Math.round(stage.height * ratio);
        const scale = Math.min(width / WIDTH, height / HEIGHT);
        const factor = Math.max(1, Math.ceil(scale));
        const inCss = (/** @type {number} */ screenPixels) => `${Math.round(screenPixels) / ratio}px`;
        const canvas = this.#screen.canvas;
        canvas.width = WIDTH * factor;
        canvas.height = HEIGHT * factor;
        Object.assign(canvas.style, {
            left: inCss((width - WIDTH * scale) / 2),
            top: inCss((height - HEIGHT * scale) / 2),
            width: inCss(WIDTH * scale),
            height: inCss(HEIGHT * scale),
            imageRendering: scale === factor ? "pixelated" : "auto",
        });
        this.#draw();
    }
}
