// One result everywhere: replays tests/data/replays.txt through the module that ships.
//
//     node replays.js BUILD_FOLDER
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { HEIGHT, Machine, WIDTH } from "../../players/web/machine.js";

const module = readFileSync(`${process.argv[2]}/players/web.wasm`);
const data = new URL("../data/", import.meta.url);

const CRC_TABLE = Int32Array.from({ length: 1 << 16 }, (_, value) => {
    for (let bit = 0; bit < 16; bit++) {
        value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    }
    return value;
});

/** Carries a CRC-32 on over 16-bit values. @type {(crc: number, values: Uint16Array) => number} */
function addToChecksum(crc, values) {
    crc = ~crc;
    for (let i = 0; i < values.length; i++) {
        crc = (crc >>> 16) ^ CRC_TABLE[(crc ^ values[i]) & 0xffff];
    }
    return ~crc >>> 0;
}

const colours = new Uint16Array(WIDTH * HEIGHT);

/** What the canvas is given, as the console's colours. @param {Uint8ClampedArray} rgba */
function toColours(rgba) {
    for (let i = 0; i < colours.length; i++) {
        colours[i] = ((rgba[4 * i] >> 3) << 10) | ((rgba[4 * i + 1] >> 3) << 5) | (rgba[4 * i + 2] >> 3);
    }
    return colours;
}

/** @param {string} game */
async function start(game) {
    const saves = new Map();
    const machine = await Machine.create(module, readFileSync(new URL(game, data)), {
        load: (number) => saves.get(number),
        save: (number, content) => Boolean(saves.set(number, content)),
    });
    assert.equal(machine.textAt(machine.exports.path_name()), "wasm");
    return { game, machine, frame: 0, pictures: 0, samples: 0 };
}

const marks = readFileSync(new URL("replays.txt", data), "utf8").split(/\r?\n/).filter((line) => /^[^#]/.test(line));
assert.ok(marks.length > 0);
/** @type {Awaited<ReturnType<typeof start>> | undefined} */
let replay;
for (const mark of marks) {
    const [game, frame] = mark.split(" ");
    if (replay?.game !== game) {
        replay = await start(game);
    }
    for (; replay.frame < Number(frame); replay.frame++) {
        replay.samples = addToChecksum(replay.samples, new Uint16Array(replay.machine.runFrame()));
        replay.pictures = addToChecksum(replay.pictures, toColours(replay.machine.picture()));
    }
    const checksums = [replay.pictures, replay.samples].map((crc) => crc.toString(16).padStart(8, "0"));
    assert.equal([game, frame, ...checksums].join(" "), mark);
}
console.log(`${marks.length} passed`);
