// Starts `zilch debug --dap` for VS Code. The rest of the extension is in package.json.
"use strict";

const vscode = require("vscode");

/** @type {vscode.DebugAdapterDescriptorFactory} */
const adapter = {
    createDebugAdapterDescriptor({ workspaceFolder }) {
        const program = vscode.workspace.getConfiguration("zilch", workspaceFolder).get("path", "zilch");
        return new vscode.DebugAdapterExecutable(program, ["debug", "--dap"], { cwd: workspaceFolder?.uri.fsPath });
    },
};

/** @type {vscode.DebugConfigurationProvider} */
const defaults = {
    // With no launch.json, F5 gives an empty configuration.
    resolveDebugConfiguration(_folder, configuration) {
        configuration.type ||= "zilch";
        configuration.request ||= "launch";
        configuration.name ||= "Debug the game";
        configuration.program ||= "${workspaceFolder}";
        return configuration;
    },
};

/** @param {vscode.ExtensionContext} context */
function activate(context) {
    context.subscriptions.push(
        vscode.debug.registerDebugAdapterDescriptorFactory("zilch", adapter),
        vscode.debug.registerDebugConfigurationProvider("zilch", defaults),
    );
}

module.exports = { activate };
