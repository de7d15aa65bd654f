//! The language server, and that it, the API and `check` agree.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{finish, folder, plainly};

const LEAFLET: &str = include_str!("../../../../examples/leaflet.md");

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    uri: String,
}

impl Editor {
    fn open(folder: &TempDir, text: &str) -> Editor {
        let mut server = plainly(folder.path(), "lsp").spawn().unwrap();
        let uri = format!("file://{}/a.md", folder.path().display());
        let mut editor = Editor { replies: BufReader::new(server.stdout.take().unwrap()), server, uri };
        assert_eq!(editor.ask("textDocument/hover", json!({}))["error"]["code"], -32002);
        editor.ask("initialize", json!({ "capabilities": {} }));
        editor.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": editor.uri, "version": 1, "text": text } }),
        );
        editor
    }

    fn write(&mut self, bytes: &str) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    fn send(&mut self, body: &str) {
        self.write(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let lines: Vec<String> = self.replies.by_ref().lines().take(2).map(Result::unwrap).collect();
            let mut body = vec![0; lines[0]["Content-Length: ".len()..].parse().unwrap()];
            self.replies.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params }).to_string());
        self.until(|message| message["id"] == 7)
    }

    fn diagnostics(&mut self) -> Vec<Value> {
        self.until(|message| message["params"]["diagnostics"].is_array())["params"]["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

#[test]
fn the_command_line_the_api_and_the_language_server_find_the_same() {
    let folder = folder(&[
        ("a.md", LEAFLET),
        ("plainly.toml", "audience = 'basic'\nknown_words = ['renal']\n[targets]\ngrade = 5"),
    ]);
    let records = finish(&mut plainly(folder.path(), "check a.md --format jsonl"), "").records();
    assert!(records.len() > 10 && records[0]["rule"] == "target");

    let (mut server, mut line, mut reply) =
        (plainly(folder.path(), "serve --port 0").spawn().unwrap(), String::new(), String::new());
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let mut stream = std::net::TcpStream::connect(line.trim().rsplit('/').next().unwrap()).unwrap();
    let body = json!({ "text": LEAFLET, "format": "md", "id": "a.md" }).to_string();
    write!(
        stream,
        "POST /api/v1/check HTTP/1.0\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    stream.read_to_string(&mut reply).unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    let mut served: Vec<Value> = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    served
        .iter_mut()
        .for_each(|record| record.as_object_mut().unwrap().retain(|key, _| !key.starts_with("range_")));
    assert_eq!(served, records);

    let as_diagnostic = |record: &Value| {
        let [start, end] = [["line", "column"], ["end_line", "end_column"]].map(|keys| {
            let [line, character] = keys.map(|key| record[key].as_u64().unwrap() - 1);
            json!({ "line": line, "character": character })
        });
        let severity = ["", "error", "warning", "note"].iter().position(|name| record["severity"] == *name);
        json!({ "range": { "start": start, "end": end }, "severity": severity, "code": record["rule"], "source": "plainly", "message": record["message"] })
    };
    assert_eq!(
        Editor::open(&folder, LEAFLET).diagnostics(),
        records.iter().map(as_diagnostic).collect::<Vec<_>>()
    );
}

#[test]
fn a_word_can_be_looked_up_and_made_known() {
    let folder = folder(&[("plainly.toml", "# Ours\n[rules]\npassive = 'off'\n")]);
    let mut editor = Editor::open(&folder, "You have hypertension now.");
    let (range, document) = (editor.diagnostics()[0]["range"].clone(), json!({ "uri": editor.uri }));
    let hover =
        editor.ask("textDocument/hover", json!({ "textDocument": document, "position": range["start"] }));
    let shown = hover["result"]["contents"]["value"].as_str().unwrap();
    assert!(
        ["Zipf", "means blood pressure", "This document: difficulty"].iter().all(|part| shown.contains(part)),
        "{shown}"
    );
    let actions = editor.ask("textDocument/codeAction", json!({ "textDocument": document, "range": range }));
    editor.ask(
        "workspace/executeCommand",
        actions["result"].as_array().unwrap().last().unwrap()["command"].clone(),
    );
    assert!(editor.diagnostics().is_empty());
    let settings = std::fs::read_to_string(folder.path().join("plainly.toml")).unwrap();
    assert_eq!(settings, "known_words = [\"hypertension\"]\n# Ours\n[rules]\npassive = 'off'\n");
}

#[test]
fn malformed_and_late_messages_do_not_stop_it() {
    let folder = folder(&[]);
    let mut editor = Editor::open(&folder, "You have hypertension now.");
    editor.diagnostics();
    editor.write("nonsense\r\nContent-Length: 99999999999999\r\n\r\n{}Content-Length: many\r\n\r\n{}");
    ["{", "[]", "7", r#"{"id":1}"#, r#"{"method":"textDocument/didChange","params":3}"#]
        .into_iter()
        .for_each(|body| editor.send(body));
    assert_eq!(editor.ask("no/such", Value::Null)["error"]["code"], -32601);
    let far = json!({ "line": 900, "character": u64::MAX });
    for (version, change) in [
        (3, json!({ "range": { "start": far, "end": far }, "text": " And edema." })),
        (2, json!({ "text": "" })),
    ] {
        editor.tell(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": editor.uri, "version": version }, "contentChanges": [change] }),
        );
    }
    assert_eq!(editor.diagnostics().len(), 2);
    assert!(
        editor.ask("textDocument/codeLens", json!({ "textDocument": { "uri": editor.uri } }))["result"][0]
            .to_string()
            .contains("difficulty")
    );
}
