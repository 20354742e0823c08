// Chromium, with bundled games in it. The first argument of the process is the build folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--autoplay-policy=document-user-activation-required"],
});

/** Returns the page's URL. @type {(game: string, output: string, ...options: string[]) => string} */
export function bundle(game, output, ...options) {
    execFileSync(`${process.argv[2]}/zilch`, ["bundle", game, "--target", "web", "-o", output, ...options]);
    return pathToFileURL(resolve(output)).href;
}

/** Runs in the page: its display then refreshes only when a test says. */
function takeOverDisplay() {
    /** @type {FrameRequestCallback | undefined} */
    let waiting;
    let now = 0;
    Object.assign(window, {
        requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) => ((waiting = callback), 1),
        cancelAnimationFrame: () => (waiting = undefined),
        isWaiting: () => waiting !== undefined,
        /** @type {(count: number, hertz: number) => void} */
        refresh(count, hertz) {
            for (let i = 0; i < count; i++) {
                const callback = waiting;
                waiting = undefined;
                callback?.((now += 1000 / hertz));
            }
        },
    });
}

/** @type {(page: Page, count: number, hertz?: number) => Promise<void>} */
export function refresh(page, count, hertz = 60) {
    return page.evaluate(`refresh(${count}, ${hertz})`);
}

/** @type {(page: Page, condition: string) => Promise<unknown>} */
export function waitUntil(page, condition) {
    return page.waitForFunction(condition, null, { polling: 20 });
}

/** @type {(page: Page, url: string) => Promise<void>} */
export async function visit(page, url) {
    await page.goto(url);
    await waitUntil(page, "document.getElementById('screen').style.width !== '' && (window.isWaiting?.() ?? true)");
}

/**
 * A page in a new profile. The test fails if the page throws, or asks for anything but itself.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions & {realDisplay?: boolean}} options
 */
export async function newPage(test, { realDisplay = false, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 240, height: 192 }, ...options });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => {
        if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) {
            faults.push(request.url());
        }
    });
    if (!realDisplay) {
        await page.addInitScript(takeOverDisplay);
    }
    test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    return page;
}

/** The console's colour in the middle of the canvas. @param {Page} page */
export function colourOf(page) {
    return page.evaluate(() => {
        const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
        const [r, g, b] = canvas.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data ?? [];
        return ((r >> 3) << 10) | ((g >> 3) << 5) | (b >> 3);
    });
}

/** The first two bytes of a save, as a number. @type {(page: Page, id: string, file?: string) => Promise<number>} */
export function tallyOf(page, id, file = "save.dat") {
    return page.evaluate((key) => {
        const save = localStorage.getItem(key) ?? "\0\0";
        return save.charCodeAt(0) | (save.charCodeAt(1) << 8);
    }, `zilch/1/${id}/${file}`);
}
