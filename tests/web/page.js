// The bundled page in Chromium. web_test.c runs this in a folder with the games of tests/support/tally_game.h.
//
//     node page.js BUILD_FOLDER
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { browser, bundle, colourOf, newPage, refresh, tallyOf, visit, waitUntil } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const [B, A, SELECT, START, RIGHT, LEFT, DOWN, UP] = [1, 2, 4, 8, 16, 32, 64, 128];
const SAVE_FAILED = 0x7f00; // as the game shows it
const DESKTOP = { viewport: { width: 640, height: 480 } };

const tally = bundle("tally.pkg", "tally.html", "--title", "Tally");
const other = bundle("tally.pkg", "other.html", "--title", "Other");
after(() => browser.close());

/** What the game shows once it has seen the latest input. @param {Page} page */
async function seenBy(page) {
    await refresh(page, 4);
    return colourOf(page);
}

/** @type {(page: Page, name: string, content: string | Buffer) => Promise<string | null>} */
async function importFile(page, name, content) {
    await page.evaluate("document.getElementById('outcome').textContent = ''");
    await page.setInputFiles("#import-files", { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
    await waitUntil(page, "document.getElementById('outcome').textContent");
    return page.textContent("#outcome");
}

/** Runs in the page, and lets a test hear what goes to the speakers. */
function listen() {
    /** @type {(this: AudioNode, destination: AudioNode) => AudioNode} */
    const connect = /** @type {any} */ (AudioNode.prototype.connect);
    Object.assign(AudioNode.prototype, {
        /** @this {AudioNode} @param {AudioNode} destination */
        connect(destination) {
            const ear = new AnalyserNode(this.context, { fftSize: 256 });
            const samples = new Float32Array(ear.fftSize);
            const hears = (/** @type {number} */ level) => {
                ear.getFloatTimeDomainData(samples);
                return samples.every((sample) => sample * 32768 === level);
            };
            Object.assign(window, { hears, source: this });
            connect.call(this, ear);
            return connect.call(this, destination);
        },
    });
}

test("the picture starts at once, and sound at the first gesture", async (t) => {
    const page = await newPage(t, { realDisplay: true });
    await page.addInitScript(listen);
    await visit(page, tally);
    await waitUntil(page, "localStorage.getItem('zilch/1/Tally/save.dat')?.charCodeAt(0) > 5");
    assert.equal(await page.evaluate("window.source"), undefined);
    await page.keyboard.press("x");
    await waitUntil(page, "window.hears?.(1234) && source instanceof AudioWorkletNode");
    await page.keyboard.press("m");
    await waitUntil(page, "hears(0)");
    await page.keyboard.press("p");
    await waitUntil(page, "source.context.state === 'suspended'");

    await page.addInitScript("delete BaseAudioContext.prototype.audioWorklet"); // as by plain HTTP
    await visit(page, tally);
    await page.mouse.click(20, 100);
    await waitUntil(page, "window.hears?.(1234) && source instanceof ScriptProcessorNode");
});

test("keys and game pads reach the game", async (t) => {
    const page = await newPage(t, DESKTOP);
    await visit(page, tally);
    await page.click("#mute"); // which must not take the keyboard
    const keys = {
        z: B, x: A, Escape: SELECT, Shift: SELECT, Space: START, Enter: START,
        ArrowRight: RIGHT, ArrowLeft: LEFT, ArrowDown: DOWN, ArrowUp: UP,
    };
    for (const [key, button] of Object.entries(keys)) {
        await page.keyboard.down(key);
        assert.equal(await seenBy(page), button, key);
        await page.keyboard.up(key);
    }
    await page.keyboard.down("x");
    await page.evaluate("dispatchEvent(new Event('blur'))");
    assert.equal(await seenBy(page), 0);

    await page.keyboard.press("z"); // between two frames
    const frames = [];
    for (let i = 0; i < 4; i++) {
        await refresh(page, 1);
        frames.push(await colourOf(page));
    }
    assert.deepEqual(frames.filter(Boolean), [B]);

    for (const [x, pressed, expected] of [[0.4, 0, A], [0.5, 9, RIGHT | START], [0.4, 12, RIGHT | UP], [0.3, 1, B]]) {
        const pad = { axes: [x, 0], buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: i === pressed })) };
        await page.evaluate(`navigator.getGamepads = () => [null, ${JSON.stringify(pad)}]; undefined`);
        assert.equal(await seenBy(page), expected);
    }

    await page.keyboard.press("f");
    await waitUntil(page, "document.fullscreenElement");
});

test("fingers reach the game, beside a picture that they never cover", async (t) => {
    const page = await newPage(t, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    await visit(page, tally);
    const session = await page.context().newCDPSession(page);
    const boxOf = async (/** @type {string} */ selector) => (await page.locator(selector).boundingBox()) ?? assert.fail();
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...buttons: string[]) => Promise<number>} */
    const touch = async (type, ...buttons) => {
        const boxes = await Promise.all(buttons.map((button) => boxOf(`[data-button=${button}]`)));
        const touchPoints = boxes.map(({ x, y, width, height }, id) => ({ x: x + width / 2, y: y + height / 2, id }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        return seenBy(page);
    };
    for (const viewport of [{ width: 360, height: 640 }, { width: 740, height: 340 }]) {
        await page.setViewportSize(viewport);
        await waitUntil(page, `document.getElementById('screen').offsetWidth ${viewport.width > 360 ? "> 360" : "=== 360"}`);
        assert.equal(await touch("touchStart", "left", "a"), LEFT | A);
        assert.equal(await touch("touchMove", "up", "b"), UP | B);
        assert.equal(await touch("touchEnd"), 0);
        assert.equal(await touch("touchStart", "select", "start"), SELECT | START);
        await touch("touchEnd");
        const picture = await boxOf("#screen");
        for (const selector of ["#cross", "#face", "#select", "#start", "#tools"]) {
            const { x, y, width, height } = await boxOf(selector);
            assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, selector);
            const isBeside = x + width <= picture.x || x >= picture.x + picture.width;
            assert.ok(isBeside || y + height <= picture.y || y >= picture.y + picture.height, selector);
        }
    }
});

test("the game runs at 60 frames a second on any display, and waits while hidden", async (t) => {
    const page = await newPage(t);
    await visit(page, tally);
    /** @type {(count: number, hertz: number) => Promise<number>} */
    const framesIn = async (count, hertz) => {
        const before = await tallyOf(page, "Tally");
        await refresh(page, count, hertz);
        return (await tallyOf(page, "Tally")) - before;
    };
    await refresh(page, 1);
    for (const hertz of [30, 50, 60, 75, 120, 144, 165]) {
        assert.ok(Math.abs((await framesIn(2 * hertz, hertz)) - 120) <= 1, `${hertz} Hz`);
    }
    const setHidden = (/** @type {boolean} */ value) => page.evaluate(`
        Object.defineProperty(document, "hidden", {value: ${value}, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"))`);
    await setHidden(true);
    assert.equal(await framesIn(6, 60), 0);
    await setHidden(false);
    assert.equal(await framesIn(6, 60), 6);
});

test("saves last, apart for each game on one origin, and into a new version", async (t) => {
    const server = createServer((request, response) => response.end(readFileSync(`.${request.url}`)));
    t.after(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const served = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
    writeFileSync("newer.pkg", readFileSync("tally.pkg").fill(0x55, 4000, 4100));
    const newer = bundle("newer.pkg", "newer.html", "--title", "Tally: Deluxe", "--id", "Tally");
    const page = await newPage(t);
    for (const urls of [[tally, other, newer], ["tally", "other", "newer"].map((name) => `${served}/${name}.html`)]) {
        for (const url of urls) {
            await visit(page, url);
            await refresh(page, 10);
        }
        const visitLength = await tallyOf(page, "Other");
        assert.ok(visitLength >= 10 && visitLength <= 11);
        assert.equal(await tallyOf(page, "Tally"), 2 * visitLength);
        assert.equal(await tallyOf(page, "Tally", "save007.dat"), 2 * visitLength);
    }
});

test("a game that saves all the time keeps its last save", async (t) => {
    const page = await newPage(t);
    await visit(page, bundle("hasty.pkg", "hasty.html", "--title", "Hasty"));
    await page.evaluate("writes = 0; const { setItem } = Storage.prototype;" +
        "Storage.prototype.setItem = function (...all) { writes++; setItem.apply(this, all); }; undefined");
    await refresh(page, 3);
    assert.ok((await tallyOf(page, "Hasty")) > 2000);
    assert.equal(await page.evaluate("writes"), 3 * 4);
});

test("saves are exported and imported, and a wrong file changes nothing", async (t) => {
    const page = await newPage(t, DESKTOP);
    page.on("dialog", (dialog) => dialog.accept());
    await visit(page, tally);
    await refresh(page, 20);
    await page.click("#open-menu");
    const saved = await tallyOf(page, "Tally");
    const download = async (/** @type {string} */ selector) => {
        const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
        return readFileSync(await file.path());
    };
    const exported = (await download("#export")).toString();
    assert.deepEqual([...(await download("a[download='save.dat']"))], [saved, 0]);

    assert.match(String(await importFile(page, "SAVE (1).DAT", Buffer.from([0, 2]))), /^Imported/);
    const wrongFiles = [
        ["a.json", exported.slice(0, -9), /not a whole export/],
        ["a.json", exported.replace('"Tally"', '"<i>Other"'), /another game, <i>Other\. Nothing was changed/],
        ["a.json", exported.replace('"version": 1', '"version": 2'), /later version/],
        ["a.json", exported.replace("save007", "save777"), /damaged/],
        ["a.json", exported.replace("AAAA", "!!!!"), /damaged/],
        ["save.dat", "x".repeat(16385), /no save: it has 16385 bytes/],
        ["save.dat", "", /no save/],
        ["save007.dat", "x".repeat(8191), /no save/],
        ["a.json", exported.replace("AAAA", ""), /damaged/],
        ["a.json", exported.replace('"version": 1,', ""), /damaged/],
    ];
    for (const [name, content, message] of /** @type {[string, string, RegExp][]} */ (wrongFiles)) {
        assert.match(String(await importFile(page, name, content)), message);
        assert.equal(await tallyOf(page, "Tally"), 512);
    }

    await page.evaluate("localStorage.clear()");
    assert.match(String(await importFile(page, "a.json", `\ufeff${exported.replaceAll("\n", "\r\n")}`)), /^Imported/);
    await page.click("#resume");
    await waitUntil(page, "isWaiting()");
    await refresh(page, 20);
    assert.equal(await tallyOf(page, "Tally"), 2 * saved);
    assert.equal(await tallyOf(page, "Tally", "save007.dat"), 2 * saved);
});

test("a browser with no room, or no storage, says so", async (t) => {
    const page = await newPage(t, DESKTOP);
    await visit(page, other);
    await page.evaluate(() => {
        for (let size = 1 << 23; size >= 1; size /= 2) {
            try {
                localStorage.setItem(String(size), "x".repeat(size));
            } catch {
                // Try a smaller one.
            }
        }
    });
    assert.equal(await seenBy(page), SAVE_FAILED);
    assert.match(String(await page.textContent("#notice")), /could not be saved/);
    await page.keyboard.press("p");
    assert.match(String(await importFile(page, "save.dat", "x".repeat(999))), /no room.*Nothing was changed/);

    await page.addInitScript("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })");
    await visit(page, tally);
    assert.equal(await seenBy(page), 0);
    assert.match(String(await page.textContent("#notice")), /will not keep the save/);
    await page.keyboard.press("p");
    assert.match(String(await page.textContent("#save-list")), /until this page closes: save.dat save007.dat/);
});

test("a damaged page says so", async (t) => {
    const whole = readFileSync("tally.html", "utf8");
    const inGame = whole.lastIndexOf("</script>") - 20;
    const page = await newPage(t);
    const changed = whole.slice(0, inGame) + (whole[inGame] === "x" ? "y" : "x") + whole.slice(inGame + 1);
    for (const text of [whole.slice(0, whole.length / 2), whole.slice(0, inGame), changed]) {
        writeFileSync("damaged.html", text);
        await page.goto(new URL("damaged.html", tally).href);
        await waitUntil(page, "document.querySelector('#notice.trouble')");
        assert.match(String(await page.textContent("#notice")), /damaged or incomplete/);
    }
});

test("a title with markup in it stays text", async (t) => {
    const title = `</title></script><img src=x onerror="a()"> '&amp;' {{game}} <!-- 夜`;
    const page = await newPage(t);
    await visit(page, bundle("tally.pkg", "markup.html", "--title", title));
    assert.equal(await page.title(), title);
    assert.equal(await page.textContent("h1"), title);
    assert.equal(await page.locator("img").count(), 0);
    await page.keyboard.down("x");
    assert.equal(await seenBy(page), A);
});
