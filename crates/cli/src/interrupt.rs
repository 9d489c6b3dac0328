//! Ctrl-C: cancel the work, so that the best answer so far is still printed.

use std::time::Duration;
use std::{process, thread};

use hardnut::Budget;

use crate::exit::Exit;

/// Long enough to write a large certificate; a blocked write would otherwise never end.
const GRACE: Duration = Duration::from_secs(10);

pub(crate) fn cancel_on_ctrl_c(budget: &Budget) {
    let budget = budget.clone();
    let quit = || process::exit(Exit::Interrupted as i32);
    // Without a handler Ctrl-C still ends the process, so a failure to install one is harmless.
    let _ = ctrlc::set_handler(move || {
        if budget.is_cancelled() {
            quit();
        }
        budget.cancel();
        thread::spawn(move || {
            thread::sleep(GRACE);
            quit();
        });
    });
}
