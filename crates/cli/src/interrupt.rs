//! Ctrl-C: cancel the work, so that the best answer so far is still printed. A second one quits.

use std::process;

use hardnut::Budget;

use crate::exit::Exit;

pub(crate) fn cancel_on_ctrl_c(budget: &Budget) {
    let budget = budget.clone();
    // Without a handler Ctrl-C still ends the process, so a failure to install one is harmless.
    let _ = ctrlc::set_handler(move || {
        if budget.is_cancelled() {
            process::exit(Exit::Interrupted as i32);
        }
        budget.cancel();
    });
}
