// Whole conversations with `zilch debug --dap`, which the variable ZILCH names.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "zilch é ")));
fs.cpSync(path.join(__dirname, "../../../tests/data/debug"), folder, { recursive: true });
after(() => fs.rmSync(folder, { recursive: true }));

const NEAR = path.join(folder, "banked/src/main.c");
const FAR = path.join(folder, "banked/src/far/main.c");
const ASSEMBLY = path.join(folder, "assembly/src/main.asm");
const thread = { threadId: 1 };

// The line that ends with this comment.
function at(file, comment) {
    const lines = fs.readFileSync(file, "utf8").split("\n");
    const line = lines.findIndex((text) => new RegExp(`[;/] ${comment}$`).test(text)) + 1;
    assert.ok(line, comment);
    return { path: file, line };
}

class Editor extends DebugClient {
    constructor(t) {
        super("", "", "zilch");
        this.defaultTimeout = 120000;
        this.adapter = spawn(process.env.ZILCH, ["debug", "--dap"], { stdio: ["pipe", "pipe", "inherit"] });
        this.ended = once(this.adapter, "exit");
        this.connect(this.adapter.stdout, this.adapter.stdin);
        this.console = "";
        this.on("output", ({ body }) => (this.console += body.output));
        t.after(() => this.adapter.kill("SIGKILL"));
    }

    async ask(command, args) {
        return (await this.send(command, args)).body;
    }

    // Sends a request that moves the game, and checks why and where it stops.
    async move(command, reason, place, args = {}) {
        const [stop] = await Promise.all([this.waitForEvent("stopped"), this.send(command, { ...thread, ...args })]);
        const { stackFrames } = await this.ask("stackTrace", thread);
        assert.equal(stop.body.reason, reason);
        if (place) {
            assert.deepEqual({ path: stackFrames[0].source?.path, line: stackFrames[0].line }, place);
        }
        return stackFrames;
    }

    async open(project, args = {}) {
        await this.initializeRequest();
        const program = path.join(folder, project);
        await Promise.all([this.waitForEvent("initialized"), this.launchRequest({ program, headless: true, ...args })]);
    }

    breakAt({ path: file, line }, more = {}) {
        return this.ask("setBreakpoints", { source: { path: file }, breakpoints: [{ line, ...more }] });
    }

    async children({ variablesReference }, args = {}) {
        const { variables } = await this.ask("variables", { variablesReference, ...args });
        return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
    }

    async scope(frame, name) {
        const { scopes } = await this.ask("scopes", { frameId: frame.id });
        return scopes.find((scope) => scope.name === name);
    }

    async value(expression, frame) {
        return (await this.ask("evaluate", { expression, frameId: frame?.id })).result;
    }

    async close() {
        await this.disconnectRequest();
        assert.deepEqual(await this.ended, [0, null]);
    }
}

test("C in a bank: the stack, variables with their types, and steps both ways", async (t) => {
    const editor = new Editor(t);
    await editor.hitBreakpoint({ program: path.join(folder, "banked"), headless: true }, at(FAR, "hit"));
    const [hurt, main] = (await editor.ask("stackTrace", thread)).stackFrames;
    assert.deepEqual([hurt.name, main.name, main.line], ["hurt", "main", at(NEAR, "call").line]);
    assert.ok(Number(hurt.instructionPointerReference) > 0xffff);

    const locals = await editor.children(await editor.scope(hurt, "Locals"));
    assert.deepEqual([locals.damage.type, locals.damage.value], ["uint8_t", "3"]);
    assert.deepEqual([locals.push.type, locals.enemy.type], ["struct Point", "struct Enemy *"]);
    assert.equal((await editor.children(locals.push)).x.value, "-1");
    assert.equal((await editor.children(await editor.scope(main, "Locals"))).sum.value, "34 ($0022)");

    const globals = await editor.children(await editor.scope(hurt, "Globals"));
    assert.deepEqual([globals.count.value, globals["main::count"].value], ["7", "1"]);
    assert.equal(await editor.value(globals["main::count"].evaluateName), "1");
    assert.deepEqual([hurt.source.name, main.source.name], ["far/main.c", "src/main.c"]);
    assert.deepEqual([globals.grid.type, globals.total.type], ["uint8_t[2][3]", "int32_t"]);
    const page = await editor.children(globals.enemies, { start: 1, count: 1 });
    assert.deepEqual(Object.keys(page), ["[1]"]);
    const { kind } = await editor.children(page["[1]"]);
    assert.deepEqual([kind.value, await editor.value(kind.evaluateName)], ["-2", "-2"]);

    const { variablesReference } = locals.push;
    assert.equal((await editor.ask("setVariable", { variablesReference, name: "x", value: "50 ($0032)" })).value, "50 ($0032)");
    await editor.ask("setBreakpoints", { source: { path: FAR }, breakpoints: [] });
    await editor.move("next", "step", at(FAR, "push"));
    await editor.move("stepOut", "step");
    await editor.move("next", "step", at(NEAR, "add"));
    assert.equal(await editor.value("sum"), "57 ($0039)");
    await editor.move("stepBack", "step", at(NEAR, "call"));
    assert.equal(await editor.value("enemies[2].at.x"), "0");
    await editor.move("stepIn", "step", at(FAR, "enter"));
    await editor.close();
});

test("a data breakpoint finds a write by DMA, going backwards", async (t) => {
    const editor = new Editor(t);
    await editor.open("banked");
    await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "hurt", condition: "beats == 25" }] });
    const [frame] = await editor.move("configurationDone", "breakpoint", at(FAR, "enter"));
    const { variablesReference } = await editor.scope(frame, "Globals");
    const { dataId } = await editor.ask("dataBreakpointInfo", { variablesReference, name: "grid" });
    await editor.ask("setDataBreakpoints", { breakpoints: [{ dataId }] });
    const frames = await editor.move("reverseContinue", "data breakpoint");
    assert.equal(frames[1].line, at(NEAR, "wipe").line);
    const { memoryReference } = await editor.ask("evaluate", { expression: "grid" });
    const { data } = await editor.ask("readMemory", { memoryReference, offset: 1, count: 5 });
    assert.equal(data, Buffer.from([2, 3, 4, 5, 6]).toString("base64"));
    assert.equal((await editor.ask("dataBreakpointInfo", { name: "hl" })).dataId, null);
    await editor.close();
});

test("assembly: banks at one address, instructions, the monitor, the log, pausing and ending", async (t) => {
    const editor = new Editor(t);
    await editor.open("assembly", { stopOnEntry: true });
    const cave = at(ASSEMBLY, "in the cave");
    assert.equal((await editor.breakAt({ ...cave, line: cave.line - 1 })).breakpoints[0].line, cave.line);
    await editor.move("configurationDone", "entry");
    const [frame] = await editor.move("continue", "breakpoint", cave);
    assert.equal((await editor.children(await editor.scope(frame, "Registers"))).bc.value, "256 ($0100)");

    const memoryReference = frame.instructionPointerReference;
    const { instructions } = await editor.ask("disassemble", { memoryReference, instructionOffset: -2, instructionCount: 4 });
    assert.deepEqual(instructions.map((each) => each.instruction), ["", "", "ld b, $02", "ret"]);
    const breakpoints = [{ instructionReference: memoryReference, offset: 2 }];
    await editor.ask("setInstructionBreakpoints", { breakpoints });
    await editor.move("continue", "breakpoint", { ...cave, line: cave.line + 1 });
    await editor.ask("setInstructionBreakpoints", { breakpoints: [] });
    await editor.ask("setBreakpoints", { source: { path: ASSEMBLY } });
    const [back] = await editor.move("stepBack", "step", cave, { granularity: "instruction" });
    assert.equal(back.instructionPointerReference, memoryReference);

    await editor.move("evaluate", "step", undefined, { expression: ">frame 10", context: "repl" });
    await editor.move("evaluate", "data breakpoint", at(ASSEMBLY, "count"), { expression: ">last Game.ticks", context: "repl" });
    await editor.move("reverseContinue", "entry");
    await editor.ask("continue", thread);
    await assert.rejects(editor.ask("next", thread), /is running/);
    await editor.move("pause", "pause");
    assert.equal(editor.console.match(/log: !/g).length, 1);
    await Promise.all([editor.waitForEvent("terminated"), editor.ask("terminate")]);
    await editor.close();
});

test("an editor may configure all before it launches", async (t) => {
    const editor = new Editor(t);
    await Promise.all([editor.waitForEvent("initialized"), editor.initializeRequest()]);
    await editor.breakAt(at(ASSEMBLY, "in the forest"));
    const cave = at(ASSEMBLY, "in the cave");
    const [{ id, verified }] = (await editor.breakAt(cave)).breakpoints;
    assert.equal(verified, false);
    await editor.ask("configurationDone");
    const changed = editor.waitForEvent("breakpoint");
    await editor.move("launch", "breakpoint", cave, { program: path.join(folder, "assembly"), headless: true });
    assert.deepEqual((await changed).body.breakpoint, { id, verified: true, line: cave.line });
    await editor.close();
});

test("bad requests get errors, and debugging goes on", async (t) => {
    const editor = new Editor(t);
    await assert.rejects(editor.ask("stackTrace", thread), /must come first/);
    await assert.rejects(editor.ask("launch", { program: 5 }), /must be a string/);
    await assert.rejects(editor.ask("launch", { program: path.join(folder, "none.pkg") }), /none\.pkg/);
    await editor.open("assembly", { stopOnEntry: true });
    await editor.move("configurationDone", "entry");
    for (const [command, args, message] of [
        ["fly", {}, /not supported/],
        ["launch", {}, /already/],
        ["stepOut", thread, /no call/],
        ["scopes", { frameId: 9 }, /frameId/],
        ["variables", { variablesReference: 99 }, /not one from this stop/],
        ["evaluate", { expression: "Gmae" }, /did you mean "Game"/],
        ["evaluate", { expression: "a = 1", context: "repl" }, />set/],
        ["evaluate", [], /needs the string/],
        ["setBreakpoints", { source: null }, /"path"/],
        ["readMemory", { memoryReference: "x", count: 1 }, /not an address/],
        ["disassemble", { memoryReference: "0", instructionCount: -1 }, /instructionCount/],
    ]) {
        await assert.rejects(editor.ask(command, args), message);
    }
    for (const [place, more] of [[{ line: 9999 }], [{ line: "1" }], [{ path: NEAR }], [{}, { condition: "1 +" }]]) {
        const [breakpoint] = (await editor.breakAt({ ...at(ASSEMBLY, "start"), ...place }, more)).breakpoints;
        assert.ok(!breakpoint.verified && breakpoint.message);
    }
    await editor.close();
});

test("each malformed message gets an error, and the next is understood", async (t) => {
    const editor = new Editor(t);
    await editor.open("assembly", { stopOnEntry: true });
    for (const bytes of [
        "Content-Length: 5\r\n\r\n{oops",
        "Content-Length: 2\r\n\r\n[]",
        'Content-Length: 9\r\n\r\n{"seq":1}',
        "Content-Length: 0\r\n\r\n",
        "Content-Length: 30\r\n\r\n{}",
        'Content-Length: 5000\r\n\r\n{"seq":',
        "Content-Length: -1\r\n\r\n{}",
        "Content-Length: 99999999999999999999999\r\n\r\n",
        "Content-Type: text\r\n\r\n{}",
        "no header at all",
        Buffer.alloc(100000, 0xff),
    ]) {
        editor.console = "";
        editor.adapter.stdin.write(bytes);
        assert.equal(await editor.value("2 + 3"), "5");
        assert.equal(editor.console.match(/error/g)?.length, 1, bytes.slice(0, 40).toString());
    }
    editor.adapter.stdin.end();
    assert.deepEqual(await editor.ended, [0, null]);
});
