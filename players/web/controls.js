// The keyboard, game pads and the touch screen, all as the console's one pad.
import { element } from "./page.js";

/** @type {Record<string, number>} */
const BUTTON = { b: 0x01, a: 0x02, select: 0x04, start: 0x08, right: 0x10, left: 0x20, down: 0x40, up: 0x80 };

/** @type {Record<string, number | undefined>} By their place on the keyboard. */
const KEYS = {
    ArrowUp: BUTTON.up, ArrowDown: BUTTON.down, ArrowLeft: BUTTON.left, ArrowRight: BUTTON.right,
    KeyX: BUTTON.a, KeyZ: BUTTON.b,
    Space: BUTTON.start, Enter: BUTTON.start, NumpadEnter: BUTTON.start,
    Escape: BUTTON.select, ShiftLeft: BUTTON.select, ShiftRight: BUTTON.select,
};

/** @type {Record<number, number | undefined>} By their number in the Gamepad standard's layout. */
const PAD_BUTTONS = {
    0: BUTTON.a, 1: BUTTON.b, 2: BUTTON.b, 3: BUTTON.a, 8: BUTTON.select, 9: BUTTON.start,
    12: BUTTON.up, 13: BUTTON.down, 14: BUTTON.left, 15: BUTTON.right,
};

// A stick counts as pressed from this share of its travel, until it is back within the smaller one.
const STICK_PRESS = 0.45;
const STICK_RELEASE = 0.35;

// The touch cross has a dead middle, as a share of its width, and its diagonals are narrower than its arms.
const CROSS_DEAD_ZONE = 0.08;
const CROSS_SLOPE = Math.tan(Math.PI / 6);
const TOUCH_MARGIN = 12; // CSS pixels round a button, so that a thumb between A and B presses both

/**
 * @param {number} x rightwards
 * @param {number} y downwards
 * @param {(button: number) => number} threshold
 */
function directions(x, y, threshold) {
    const reaches = [[BUTTON.left, -x], [BUTTON.right, x], [BUTTON.up, -y], [BUTTON.down, y]];
    return reaches.reduce((held, [button, reach]) => (reach > threshold(button) ? held | button : held), 0);
}

/** @param {PointerEvent} touch */
function crossButtons({ clientX, clientY }) {
    const cross = element("cross").getBoundingClientRect();
    const x = (clientX - cross.left) / cross.width - 0.5;
    const y = (clientY - cross.top) / cross.height - 0.5;
    return directions(x, y, () => Math.max(CROSS_DEAD_ZONE, Math.max(Math.abs(x), Math.abs(y)) * CROSS_SLOPE));
}

/** @param {string} selector */
function drawnButtons(selector) {
    const parts = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
    return [...parts].map((part) => ({ part, button: BUTTON[part.dataset.button ?? ""] }));
}

/** @param {PointerEvent} touch */
function buttonsUnder({ clientX: x, clientY: y }) {
    return drawnButtons(".control:not(#cross) i").reduce((held, { part, button }) => {
        // Each is a circle or a pill: all within a radius of a level line.
        const box = part.getBoundingClientRect();
        const radius = box.height / 2;
        const across = Math.max(0, box.left + radius - x, x - (box.right - radius));
        const margin = button & (BUTTON.a | BUTTON.b) ? TOUCH_MARGIN : TOUCH_MARGIN / 2;
        return Math.hypot(across, y - (box.top + radius)) < radius + margin ? held | button : held;
    }, 0);
}

function gamePads() {
    try {
        return navigator.getGamepads();
    } catch {
        return []; // the page that frames this one forbids them
    }
}

export class Controls {
    /** @type {Map<string, number>} What each key, finger and the pads hold down. */
    #held = new Map();
    /** @type {Map<number, (touch: PointerEvent) => number>} How each finger is read. */
    #fingers = new Map();
    #sticks = 0;
    #onChange;

    /** @param {(held: number) => void} onChange */
    constructor(onChange) {
        this.#onChange = onChange;
        addEventListener("keydown", (event) => this.#keyDown(event));
        addEventListener("keyup", (event) => this.#hold(event.code, 0));
        addEventListener("blur", () => this.releaseAll());
        addEventListener("pointerdown", (event) => this.#fingerDown(event));
        addEventListener("pointermove", (event) => this.#fingerMove(event));
        addEventListener("pointerup", (event) => this.#fingerUp(event));
        addEventListener("pointercancel", (event) => this.#fingerUp(event));
        for (const control of document.querySelectorAll(".control")) {
            // Or a phone would take two taps for a zoom, and a long one for a selection.
            control.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
        }
        document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    }

    releaseAll() {
        this.#fingers.clear();
        [...this.#held.keys()].forEach((source) => this.#hold(source, 0));
    }

    /** Pads send no events. Returns whether any of their buttons is down. */
    pollPads() {
        let buttons = 0;
        let sticks = 0;
        for (const pad of gamePads()) {
            const [x = 0, y = 0] = pad?.axes ?? [];
            sticks |= directions(x, y, (button) => (this.#sticks & button ? STICK_RELEASE : STICK_PRESS));
            pad?.buttons.forEach(({ pressed }, index) => (buttons |= pressed ? (PAD_BUTTONS[index] ?? 0) : 0));
        }
        this.#sticks = sticks;
        this.#hold("pads", buttons | sticks);
        return buttons !== 0;
    }

    /** @type {(source: string, buttons: number) => void} */
    #hold(source, buttons) {
        if ((this.#held.get(source) ?? 0) === buttons) {
            return;
        }
        if (buttons) {
            this.#held.set(source, buttons);
        } else {
            this.#held.delete(source);
        }
        const all = [...this.#held.values()].reduce((a, b) => a | b, 0);
        drawnButtons(".control i").forEach(({ part, button }) => part.classList.toggle("down", (all & button) !== 0));
        this.#onChange(all);
    }

    /** @param {KeyboardEvent} event */
    #keyDown(event) {
        const button = KEYS[event.code];
        const forThePage = document.querySelector("dialog[open]") ||
            (button === BUTTON.start && event.target instanceof HTMLButtonElement);
        if (button && !forThePage && !event.ctrlKey && !event.altKey && !event.metaKey) {
            event.preventDefault();
            this.#hold(event.code, button);
        }
    }

    /** @param {PointerEvent} event */
    #fingerDown(event) {
        const target = /** @type {Element} */ (event.target);
        if (event.pointerType === "touch" && target.closest("#stage")) {
            document.body.classList.add("touch");
        }
        // A finger may slide from button to button, and one that steers may stray from the cross.
        if (!target.closest("dialog, #tools, #stage")) {
            this.#fingers.set(event.pointerId, target.closest("#cross") ? crossButtons : buttonsUnder);
            this.#fingerMove(event);
        }
    }

    /** @param {PointerEvent} event */
    #fingerMove(event) {
        this.#hold(`finger ${event.pointerId}`, this.#fingers.get(event.pointerId)?.(event) ?? 0);
    }

    /** @param {PointerEvent} event */
    #fingerUp(event) {
        this.#fingers.delete(event.pointerId);
        this.#fingerMove(event);
    }
}
