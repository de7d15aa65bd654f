const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = () => {
  const command = workspace.getConfiguration("plainly").get("path", "plainly");
  const documentSelector = ["markdown", "mdx", "plaintext", "html"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("plainly", "Plainly", { command, args: ["lsp"] }, { documentSelector });
  // The score is shown by the code lens.
  client.onNotification("plainly/score", () => {});
  return client.start();
};

exports.deactivate = () => client?.stop();
