// Runs a game in the module that ships, and prints its last save.
//
//     node last_save.js MODULE GAME FRAMES
import { readFileSync } from "node:fs";

import { Machine } from "../../players/web/machine.js";

const [module, game, frames] = process.argv.slice(2);
/** @type {Uint8Array} */
let last = new Uint8Array();
const machine = await Machine.create(readFileSync(module), readFileSync(game), {
    load: () => undefined,
    save: (_, content) => Boolean((last = content)),
});
for (let frame = 0; frame < Number(frames); frame++) {
    machine.runFrame();
}
process.stdout.write(last);
