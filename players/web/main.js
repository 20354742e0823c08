// The web player: unpacks the page's module and game, and runs them. docs/web.md describes it.
import { textToBytes } from "./bytes.js";
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { Machine } from "./machine.js";
import { Menu } from "./menu.js";
import { element, messageOf, showNotice } from "./page.js";
import { Saves } from "./saves.js";
import { Speaker } from "./speaker.js";

const IDLE_MILLISECONDS = 3000;

class DamagedPage extends Error {}

/** @param {string} id of an element that holds zlib data in base64 */
async function unpack(id) {
    const inflater = new DecompressionStream("deflate");
    try {
        const packed = new Blob([textToBytes(atob(element(id).textContent ?? ""))]);
        element(id).remove();
        return new Uint8Array(await new Response(packed.stream().pipeThrough(inflater)).arrayBuffer());
    } catch {
        throw new DamagedPage();
    }
}

function toggleFullScreen() {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(() => showNotice("The browser does not allow full screen here.", { seconds: 4 }));
}

/** @type {(speaker: Speaker, menu: Menu) => void} */
function connectTools(speaker, menu) {
    element("mute").onclick = () => {
        speaker.muted = !speaker.muted;
        element("mute").setAttribute("aria-pressed", String(speaker.muted));
    };
    element("full-screen").hidden = !document.fullscreenEnabled;
    element("full-screen").onclick = toggleFullScreen;
    element("open-menu").onclick = () => menu.toggle();
    // A click leaves the keyboard with the game, or Space would press the tool again.
    element("tools").onmousedown = (event) => event.preventDefault();

    /** @type {Record<string, HTMLElement | undefined>} */
    const tools = { KeyM: element("mute"), KeyF: element("full-screen"), KeyP: element("open-menu") };
    tools.Pause = tools.F1 = tools.KeyP;
    addEventListener("keydown", (event) => {
        const tool = tools[event.code];
        if (tool && !tool.hidden && !event.repeat && !event.ctrlKey && !event.altKey && !event.metaKey) {
            event.preventDefault();
            tool.click();
        }
    });
}

function hideToolsWhenIdle() {
    let timer = 0;
    const stir = () => {
        document.body.classList.remove("idle");
        window.clearTimeout(timer);
        timer = window.setTimeout(() => document.body.classList.add("idle"), IDLE_MILLISECONDS);
    };
    addEventListener("pointermove", stir);
    stir();
}

/** Shows how to begin, and returns what to call at each gesture. @param {Speaker} speaker */
function awaitGestures(speaker) {
    const hint = document.body.classList.contains("touch")
        ? "Tap for sound"
        : "Click or press a key for sound. Play with the arrows, X, Z and Space.";
    const onGesture = () => {
        speaker.wake();
        if (element("notice").textContent === hint) {
            showNotice("");
        }
    };
    showNotice(hint, { seconds: 10 });
    ["keydown", "pointerup", "touchend"].forEach((type) => addEventListener(type, onGesture));
    addEventListener("pointerdown", () => window.focus()); // within a frame, the keys come only then
    return onGesture;
}

async function play() {
    const [module, game] = await Promise.all([unpack("module"), unpack("game")]);
    const saves = new Saves(document.body.dataset.id ?? "", (text) => showNotice(text, { trouble: true, seconds: 8 }));
    const machine = await Machine.create(module, game, saves);
    const display = new Display();
    const speaker = new Speaker(module);
    const controls = new Controls(machine.exports.hold_buttons);
    const menu = new Menu(saves, { onToggle: pauseOrResume, onImport: () => machine.restart() });
    const onGesture = awaitGestures(speaker);
    let request = 0;

    /** @param {number} milliseconds */
    function refresh(milliseconds) {
        request = requestAnimationFrame(refresh);
        if (controls.pollPads()) {
            onGesture();
        }
        const frames = machine.exports.frames_due(milliseconds / 1000);
        for (let i = 0; i < frames; i++) {
            speaker.play(machine.runFrame());
        }
        saves.flush();
        if (frames > 0) {
            display.show(machine.picture());
        }
    }

    function pauseOrResume() {
        const paused = document.hidden || menu.isOpen;
        cancelAnimationFrame(request);
        controls.releaseAll();
        machine.exports.resume();
        speaker.setPaused(paused);
        request = paused ? 0 : requestAnimationFrame(refresh);
    }

    connectTools(speaker, menu);
    hideToolsWhenIdle();
    document.addEventListener("visibilitychange", pauseOrResume);
    pauseOrResume();
}

play().catch((error) => {
    const needs = "It needs Chrome 103, Firefox 113, Safari 16.4 or later.";
    const text = error instanceof DamagedPage
        ? "This page is damaged or incomplete. Reload it, or download it again."
        : `The game cannot start (${messageOf(error)}). ${needs}`;
    showNotice(text, { trouble: true });
});
