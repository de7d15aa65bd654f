//! Errors, notes and progress, all on standard error.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::render::printable;

static DOWNLOAD: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn error(message: &str) {
    say("error", AnsiColor::Red.on_default().bold(), message);
}

pub fn note(message: &str) {
    say("note", Style::new().bold(), message);
}

fn say(label: &str, style: Style, message: &str) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}

/// Says what is being fetched, with a bar on a terminal.
pub fn show_download(name: &str, bytes: u64, total_bytes: u64) {
    /// A smaller file is there before a note could be read.
    const WORTH_A_NOTE: u64 = 50_000_000;
    let mut download = DOWNLOAD.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if total_bytes > WORTH_A_NOTE {
        let start = || {
            let _ = write!(
                std::io::stderr(),
                "{}",
                if std::io::stderr().is_terminal() { "\r\x1b[2K" } else { "" }
            );
            note(&format!(
                "fetching {name} ({} MB) into the Hugging Face cache, once",
                total_bytes / 1_000_000
            ));
            let style =
                ProgressStyle::with_template("{bar:32} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left");
            ProgressBar::new(total_bytes)
                .with_position(bytes)
                .with_style(style.expect("the template is valid"))
        };
        download.get_or_insert_with(start).set_position(bytes);
        download.take_if(|_| bytes == total_bytes).iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// A bar that appears once work has gone on for a while, and only on a terminal.
pub struct Progress {
    bar: ProgressBar,
    texts: usize,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(500);
    const TICK: Duration = Duration::from_millis(120);

    /// With no `total_bytes`, it shows that work goes on but not how far it is.
    pub fn start(total_bytes: Option<u64>) -> Progress {
        let bar = ProgressBar::with_draw_target(total_bytes, ProgressDrawTarget::hidden());
        let ticker = std::io::stderr().is_terminal().then(|| {
            let (stop, stopped) = channel();
            let bar = bar.clone();
            let tick = move || {
                let goes_on = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if goes_on(Self::PATIENCE) {
                    let template = if total_bytes.is_some() {
                        "{spinner} {bar:32} {percent:>3}%  {msg}  {eta} left"
                    } else {
                        "{spinner} {msg}"
                    };
                    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while goes_on(Self::TICK) {
                        // A download has the line to itself.
                        if DOWNLOAD.lock().is_ok_and(|download| download.is_none()) {
                            bar.tick();
                        }
                    }
                    bar.finish_and_clear();
                }
            };
            (stop, std::thread::spawn(tick))
        });
        Progress { bar, texts: 0, ticker }
    }

    pub fn advance(&mut self, texts: usize, bytes_read: u64) {
        self.texts += texts;
        if self.ticker.is_some() {
            self.bar.set_message(format!("{} texts", crate::render::grouped(self.texts)));
            self.bar.set_position(bytes_read);
        }
    }

    /// Takes the bar off the terminal while `write` runs.
    pub fn pause<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl plainly::training::Progress for Progress {
    fn start(&self, stage: &str, steps: usize) {
        self.bar.set_message(stage.to_owned());
        self.bar.set_length(steps as u64);
        self.bar.reset();
    }

    fn step(&self) {
        self.bar.inc(1);
    }
}
