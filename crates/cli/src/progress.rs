//! The progress line, and announcements that cannot wait for the answer.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use hardnut::{Budget, Progress, printable};
use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal;

const QUIET_START: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;

/// Does `work`, showing its progress on standard error if that is a terminal.
pub(crate) fn watching<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let started = Instant::now();
            let mut bar = None;
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                let bar = bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
                if started.elapsed() >= QUIET_START {
                    draw(bar, budget.progress());
                }
                for announcement in budget.take_announcements() {
                    bar.suspend(|| terminal::note(&announcement));
                }
            }
            bar.inspect(ProgressBar::finish_and_clear);
            budget.take_announcements().iter().for_each(|text| terminal::note(text));
        });
        // Dropped on a panic too, so that the watcher always ends.
        let _working = working;
        work()
    })
}

fn draw(bar: &ProgressBar, progress: Option<Progress>) {
    let fraction = progress.as_ref().and_then(|progress| progress.fraction);
    let template = match fraction {
        Some(_) => "{elapsed:>3} {bar:20} {percent:>3}% {wide_msg}",
        None => "{elapsed:>3} {wide_msg}",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
    bar.set_position((fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
    let message = progress.as_ref().map_or("working", |progress| &progress.message);
    bar.set_message(printable(message).into_owned());
}
