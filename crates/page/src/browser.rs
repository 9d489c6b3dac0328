//! What `crates/cli/web/site/worker.js` calls, and what it lends.

use std::cell::Cell;
use std::panic;
use std::time::Duration;

use hardnut::Budget;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

/// Half of what `site/build` lets the module have. The rest is for the upload and the answer.
const MEMORY: u64 = 1 << 30;
/// As often as the server reports.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[wasm_bindgen]
extern "C" {
    /// Shows the progress, and returns whether the work should stop.
    #[wasm_bindgen(js_namespace = watcher)]
    fn report(progress: &str, fraction: Option<f64>) -> bool;

    /// Tells of a panic. Nothing unwinds here, so all that follows is a trap without words.
    #[wasm_bindgen(js_namespace = watcher)]
    fn fault(message: &str);
}

thread_local!(static LAST_REPORT: Cell<Instant> = Cell::new(Instant::now()));

/// The last line of what `POST /api/COMMAND` would reply to `body`.
#[wasm_bindgen]
pub fn answer(command: &str, body: &str) -> String {
    panic::set_hook(Box::new(|panic| fault(&panic.to_string())));
    let budget = Budget::new().with_memory(MEMORY).with_threads(1);
    LAST_REPORT.set(Instant::now());
    hardnut_budget::watch_from_within(&budget, report_if_due);
    crate::run(command, body.as_bytes(), &budget).to_line()
}

fn report_if_due(budget: &Budget) {
    if LAST_REPORT.get().elapsed() < REPORT_INTERVAL {
        return;
    }
    let should_stop = match budget.progress() {
        Some(progress) => report(&progress.message, progress.fraction),
        None => report("working", None),
    };
    if should_stop {
        budget.cancel();
    }
    LAST_REPORT.set(Instant::now());
}
