//! `plainly lsp`: the findings of `check` as an editor's diagnostics, with quick fixes and hovers.

mod buffer;
mod features;
mod wire;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use buffer::{Buffer, path_of};
use features::ADD_KNOWN_WORD;
use plainly::Suggester;
use plainly::check::{FILE_NAME, SettingsFile};
use serde_json::{Value, json};
use wire::notification;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const UNKNOWN_METHOD: i32 = -32601;
const INVALID_PARAMETERS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;
const FAILED: i32 = -32803;

type Reply = Result<Value, (i32, String)>;

struct Server<W> {
    output: W,
    suggester: Suggester,
    /// What the editor sent with `initialize`.
    client: Option<Value>,
    is_shut_down: bool,
    buffers: BTreeMap<String, Buffer>,
    requests_sent: u64,
}

/// Runs until the editor says to exit or goes away. Tells whether it was shut down first.
pub fn serve(
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    suggester: Suggester,
) -> io::Result<bool> {
    let (sender, messages) = std::sync::mpsc::sync_channel(1024);
    std::thread::spawn(move || {
        std::iter::from_fn(|| wire::read(&mut input)).try_for_each(|message| sender.send(message))
    });
    let mut server = Server {
        output,
        suggester,
        client: None,
        is_shut_down: false,
        buffers: BTreeMap::new(),
        requests_sent: 0,
    };
    while let Ok(first) = messages.recv() {
        // Keystrokes that have piled up are analysed once.
        for message in [first].into_iter().chain(messages.try_iter()) {
            if message["method"] == "exit" {
                return Ok(server.is_shut_down);
            }
            server.take(message)?;
        }
        server.publish()?;
    }
    Ok(server.is_shut_down)
}

impl<W: Write> Server<W> {
    fn take(&mut self, mut message: Value) -> io::Result<()> {
        let params = message.get_mut("params").map(Value::take).unwrap_or_default();
        let reply = match (message["method"].as_str(), message.get("id")) {
            (Some(method), Some(_)) => self.answer(method, &params),
            (Some(method), None) => return self.heed(method, &params),
            (None, Some(_)) if message.get("result").or(message.get("error")).is_some() => return Ok(()),
            _ => Err((
                if message.is_null() { PARSE_ERROR } else { INVALID_REQUEST },
                "this is no JSON-RPC message".into(),
            )),
        };
        let (key, value) = reply.map_or_else(
            |(code, message)| ("error", json!({ "code": code, "message": message })),
            |result| ("result", result),
        );
        wire::write(&mut self.output, &json!({ "jsonrpc": "2.0", "id": message["id"], key: value }))
    }

    fn can(&self, capability: &str) -> bool {
        self.client
            .as_ref()
            .and_then(|client| client["capabilities"].pointer(capability))
            .is_some_and(|can| can == true)
    }

    fn request(&mut self, method: &str, params: Option<Value>) -> io::Result<()> {
        self.requests_sent += 1;
        let mut request = json!({ "jsonrpc": "2.0", "id": self.requests_sent, "method": method });
        params.into_iter().for_each(|params| request["params"] = params);
        wire::write(&mut self.output, &request)
    }

    fn answer(&mut self, method: &str, params: &Value) -> Reply {
        let feature = match method {
            "initialize" if self.client.is_none() => {
                self.client = Some(params.clone());
                let capabilities = json!({
                    "positionEncoding": "utf-16",
                    "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                    "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                    "hoverProvider": true,
                    "codeLensProvider": {},
                    "executeCommandProvider": { "commands": [ADD_KNOWN_WORD] },
                });
                return Ok(
                    json!({ "capabilities": capabilities, "serverInfo": { "name": "plainly", "version": env!("CARGO_PKG_VERSION") } }),
                );
            }
            _ if self.client.is_none() => return Err((NOT_INITIALIZED, "send initialize first".into())),
            _ if self.is_shut_down || method == "initialize" => {
                return Err((INVALID_REQUEST, "it is too late for this request".into()));
            }
            "shutdown" => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            "workspace/executeCommand" => return self.add_known_word(params),
            "textDocument/codeAction" => features::actions,
            "textDocument/hover" => features::hover,
            "textDocument/codeLens" => features::lenses,
            _ => return Err((UNKNOWN_METHOD, format!("there is no method {method:.60}"))),
        };
        let Some(buffer) = params["textDocument"]["uri"].as_str().and_then(|uri| self.buffers.get_mut(uri))
        else {
            return Ok(Value::Null);
        };
        buffer.refresh(&self.suggester);
        Ok(buffer.analysed().and_then(|analysed| feature(&analysed, params)).unwrap_or_default())
    }

    fn heed(&mut self, method: &str, params: &Value) -> io::Result<()> {
        let document = &params["textDocument"];
        let uri = document["uri"].as_str().unwrap_or_default();
        match method {
            _ if self.client.is_none() => {}
            "initialized" if self.can("/workspace/didChangeWatchedFiles/dynamicRegistration") => {
                let options = json!({ "watchers": [{ "globPattern": format!("**/{FILE_NAME}") }] });
                let watch = json!({ "id": "settings", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
                self.request("client/registerCapability", Some(json!({ "registrations": [watch] })))?;
            }
            "textDocument/didOpen" => {
                self.buffers.extend(Buffer::open(document, self.root()).map(|buffer| (uri.into(), buffer)))
            }
            "textDocument/didChange" => {
                self.buffers.get_mut(uri).into_iter().for_each(|buffer| buffer.change(params))
            }
            "textDocument/didClose" if self.buffers.remove(uri).is_some() => {
                wire::write(
                    &mut self.output,
                    &notification(
                        "textDocument/publishDiagnostics",
                        json!({ "uri": uri, "diagnostics": [] }),
                    ),
                )?;
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.buffers.values_mut().for_each(Buffer::doubt_settings)
            }
            _ => {}
        }
        Ok(())
    }

    fn root(&self) -> Option<PathBuf> {
        let client = self.client.as_ref()?;
        path_of(client["rootUri"].as_str().or(client["workspaceFolders"][0]["uri"].as_str())?)
    }

    fn add_known_word(&mut self, params: &Value) -> Reply {
        let [uri, word] = [0, 1].map(|at| params["arguments"][at].as_str());
        let found = uri
            .and_then(|uri| self.buffers.get(uri))
            .zip(word)
            .filter(|_| params["command"] == ADD_KNOWN_WORD);
        let (buffer, word) = found.ok_or((
            INVALID_PARAMETERS,
            format!("the command is {ADD_KNOWN_WORD}, with an open document and a word"),
        ))?;
        let folder = buffer
            .folder()
            .ok_or((FAILED, "save the document first, so that its settings have a place".into()))?;
        let new =
            || self.root().filter(|root| folder.starts_with(root)).unwrap_or(folder.into()).join(FILE_NAME);
        SettingsFile::add_known_word(&SettingsFile::find(folder).unwrap_or_else(new), word)
            .map_err(|error| (FAILED, error.to_string()))?;
        self.buffers.values_mut().for_each(Buffer::doubt_settings);
        Ok(Value::Null)
    }

    fn publish(&mut self) -> io::Result<()> {
        let mut has_published = false;
        for (uri, buffer) in &mut self.buffers {
            buffer.refresh(&self.suggester);
            if std::mem::take(&mut buffer.has_news) {
                has_published = true;
                wire::write(
                    &mut self.output,
                    &notification("textDocument/publishDiagnostics", features::diagnostics(uri, buffer)),
                )?;
                let score = buffer
                    .review()
                    .map(|review| json!({ "uri": uri, "summary": review.summary(), "score": review.score }));
                score.into_iter().try_for_each(|score| {
                    wire::write(&mut self.output, &notification("plainly/score", score))
                })?;
            }
        }
        if has_published && self.can("/workspace/codeLens/refreshSupport") {
            self.request("workspace/codeLens/refresh", None)
        } else {
            Ok(())
        }
    }
}
