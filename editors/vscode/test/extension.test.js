// The extension, with a stand-in for VS Code; and its grammars, in the engine that VS Code uses.
"use strict";

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");
const manifest = require("../package.json");

test("F5 with no launch.json starts an adapter that answers", (t) => {
    let factory, provider;
    const vscode = {
        workspace: { getConfiguration: () => ({ get: () => process.env.ZILCH }) },
        debug: {
            registerDebugAdapterDescriptorFactory: (_type, given) => (factory = given),
            registerDebugConfigurationProvider: (_type, given) => (provider = given),
        },
        DebugAdapterExecutable: class {
            constructor(...words) {
                this.words = words;
            }
        },
    };
    const load = Module._load;
    t.mock.method(Module, "_load", (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest)));
    require("../extension").activate({ subscriptions: [] });

    const [initial] = manifest.contributes.debuggers[0].initialConfigurations;
    assert.deepEqual(provider.resolveDebugConfiguration(undefined, {}), initial);
    const [program, words] = factory.createDebugAdapterDescriptor({}).words;
    const request = JSON.stringify({ seq: 1, type: "request", command: "initialize" });
    const run = spawnSync(program, words, { input: `Content-Length: ${request.length}\r\n\r\n${request}` });
    assert.match(run.stdout.toString(), /"supportsStepBack":true/);
});

const engine = oniguruma
    .loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => ({
        createOnigScanner: oniguruma.createOnigScanner,
        createOnigString: oniguruma.createOnigString,
    }));

// Checks that each line's coloured words are these, with the first part of each one's scope.
async function checkColours(language, lines) {
    const entry = manifest.contributes.grammars.find((grammar) => grammar.language === language);
    const file = path.join(__dirname, "..", entry.path);
    const loadGrammar = async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file);
    const grammar = await new textmate.Registry({ onigLib: engine, loadGrammar }).loadGrammar(entry.scopeName);
    for (const [line, expected] of Object.entries(lines)) {
        const coloured = grammar.tokenizeLine(line, null).tokens.filter((token) => token.scopes.length > 1);
        const words = coloured.map(
            (token) => `${line.slice(token.startIndex, token.endIndex).trim()}=${token.scopes[1].split(".")[0]}`,
        );
        assert.equal(words.join(" "), expected);
    }
}

test("assembly is coloured", () =>
    checkColours("zilch-asm", {
        "main: LD a, (Game.b) ; call": "main:=entity LD=support a=variable ; call=comment",
        "ex af, af' // it's": "ex=support af=variable af'=variable // it's=comment",
        "@loop jr nz, @loop": "@loop=entity jr=keyword nz=constant @loop=entity",
        "db \"a;b\", ';', $FF, %10": "db=storage \"a;b\"=string ';'=string $FF=constant %10=constant",
        "#macro fill(where) {": "#macro=keyword fill=entity",
        "  mode ds.b 2": "mode=variable ds.b=storage 2=constant",
    }));

test("MML is coloured", () =>
    checkColours("zilch-mml", {
        "$riff c+8. r # d": "$riff=entity c+=variable 8.=constant r=constant # d=comment",
        "Ch0 \\e20 | (riff) >e": "Ch0=storage \\e=keyword 20=constant |=keyword (riff)=entity >=keyword e=variable",
    }));
