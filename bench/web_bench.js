// Prints a game's frames a second in the web player's module, for web_bench.c.
//
//     node web_bench.js MODULE GAME PAD     where PAD has two hexadecimal digits for each frame
import { readFileSync } from "node:fs";

import { Machine } from "../players/web/machine.js";

const ROUNDS = 7; // the first two also pay for the engine's optimising compiler

const [module, game, pad] = process.argv.slice(2);
const frames = Buffer.from(pad, "hex");
const machine = await Machine.create(readFileSync(module), readFileSync(game), { load: () => undefined, save: () => false });
let best = Infinity;
for (let round = 0; round < ROUNDS; round++) {
    machine.restart();
    const start = process.cpuUsage();
    for (const buttons of frames) {
        machine.exports.hold_buttons(buttons);
        machine.runFrame();
    }
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1e6);
}
console.log(frames.length / best);
