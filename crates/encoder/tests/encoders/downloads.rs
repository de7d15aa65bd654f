//! Against a hub of our own on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use plainly_encoder::{EncoderError, File, Hub, Published};

const CONTENT: &str = "hello world";
static MODEL: Published = Published {
    name: "team/tiny",
    revision: "abc",
    files: &[File {
        name: "model.safetensors",
        bytes: 11,
        sha256: "b94d27b9934d3e08a52e52d7da7dabfac484efe37a5380ee9088f7ace2efcde9",
    }],
    mark: [0.0; 3],
    layers_used: 1,
};

/// Gives each reply in turn, as its status, the length that it promises and its body. Returns its address and the requests.
fn hub(replies: Vec<(u16, usize, &'static str)>) -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, requests) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (address, heard) = (format!("http://{}/", listener.local_addr().unwrap()), requests.clone());
    std::thread::spawn(move || {
        for (status, length, body) in replies {
            let mut stream = listener.accept().unwrap().0;
            let lines =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            heard.lock().unwrap().push(lines.collect::<Vec<_>>().join("\n").to_lowercase());
            write!(
                stream,
                "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
            )
            .unwrap();
        }
    });
    (address, requests)
}

fn fetch(home: &Path, address: &str, more: &[(&str, &str)]) -> Result<PathBuf, EncoderError> {
    let settings = [&[("HF_HOME", home.to_str().unwrap()), ("HF_ENDPOINT", address)], more].concat();
    Hub::new(|name| settings.iter().find(|(own, _)| *own == name).map(|(_, value)| (*value).into()))
        .fetch(&MODEL, &|_| ())
}

#[test]
fn a_model_is_fetched_once_at_its_revision_into_the_standard_cache() {
    let (home, (address, requests)) = (tempfile::tempdir().unwrap(), hub(vec![(206, 11, CONTENT)]));
    let folder = fetch(home.path(), &address, &[("HF_TOKEN", "secret")]).unwrap();
    assert_eq!(folder, home.path().join("hub/models--team--tiny/snapshots/abc"));
    assert_eq!(std::fs::read_to_string(folder.join("model.safetensors")).unwrap(), CONTENT);
    assert_eq!(fetch(home.path(), &address, &[("HF_HUB_OFFLINE", "1")]).unwrap(), folder);
    let [request] = &requests.lock().unwrap()[..] else { panic!("there should be one request") };
    assert!(
        request.starts_with("get /team/tiny/resolve/abc/model.safetensors ")
            && request.contains("bearer secret")
    );
}

#[test]
fn a_broken_download_goes_on_from_where_it_stopped_whether_or_not_the_server_gives_parts() {
    for rest in [(206, 6, " world"), (200, 11, CONTENT)] {
        let (home, (address, requests)) = (tempfile::tempdir().unwrap(), hub(vec![(206, 11, "hello"), rest]));
        let message = fetch(home.path(), &address, &[]).unwrap_err().to_string();
        assert!(message.contains("stopped at 45%; run the command again"), "{message}");
        let folder = fetch(home.path(), &address, &[]).unwrap();
        assert_eq!(std::fs::read_to_string(folder.join("model.safetensors")).unwrap(), CONTENT);
        assert!(requests.lock().unwrap()[1].contains("range: bytes=5-10"));
    }
}

#[test]
fn another_file_is_not_kept() {
    let (home, (address, _)) =
        (tempfile::tempdir().unwrap(), hub(vec![(206, 11, "hello there"), (206, 11, CONTENT)]));
    assert!(matches!(fetch(home.path(), &address, &[]), Err(EncoderError::Altered(_))));
    assert!(fetch(home.path(), &address, &[]).is_ok());
}

#[test]
fn a_refusal_a_dead_line_and_offline_mode_each_say_what_to_do() {
    let (home, (address, _)) = (tempfile::tempdir().unwrap(), hub(vec![(403, 0, ""), (0, 0, "")]));
    let message = |more: &[(&str, &str)]| fetch(home.path(), &address, more).unwrap_err().to_string();
    assert!(
        message(&[("HF_HUB_OFFLINE", "True")]).contains("HF_HUB_OFFLINE is set; unset it, or name a folder")
    );
    assert!(message(&[]).contains("refused with status 403; check HF_TOKEN"));
    assert!(message(&[]).contains("check the network"));
}
