//! `hardnut serve`: the page, and the routes through which it asks the same requests.

mod api;
mod assets;
mod caps;
mod guard;

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::pin::pin;
use std::time::Duration;

use axum::middleware;
use futures_util::future::{Either, select};
use hardnut::{Budget, Error};
use tokio::net::TcpListener;

use crate::exit::Exit;
use crate::limits::Limits;
use crate::terminal;
use caps::Caps;

const USUAL_PORT: u16 = 8642;
/// As much as the command's main thread has, so that what it can nest, a job can too.
const JOB_STACK_BYTES: usize = 8 << 20;

/// Open the four engines as a page in your browser
///
/// It listens on 127.0.0.1 only, and never reads or writes your files: the page sends their
/// content. --time-limit (default 60) and --memory (default 1G) apply to each request.
#[derive(clap::Args)]
pub(crate) struct Serve {
    /// The port; 0 picks a free one [default: 8642, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Serve {
    /// Serves until `budget` is cancelled.
    pub(crate) fn run(&self, limits: &Limits, budget: &Budget) -> Result<Exit, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .thread_stack_size(JOB_STACK_BYTES)
            .enable_all()
            .build()?;
        runtime.block_on(self.serve(Caps::new(limits), budget))?;
        Ok(Exit::Answered)
    }

    async fn serve(&self, caps: Caps, budget: &Budget) -> io::Result<()> {
        let listener = self.listen().await?;
        let port = listener.local_addr()?.port();
        writeln!(io::stdout(), "http://127.0.0.1:{port}")?;
        terminal::note("Open this address in a browser. Ctrl-C stops the server.");
        let routes = api::routes(caps)
            .fallback(assets::serve)
            .layer(middleware::from_fn_with_state(port, guard::guard));
        let server = axum::serve(listener, routes).into_future();
        match select(pin!(server), pin!(cancellation(budget))).await {
            Either::Left((outcome, _)) => outcome,
            Either::Right(_) => Ok(()),
        }
    }

    async fn listen(&self) -> io::Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        match (bind(self.port.unwrap_or(USUAL_PORT)).await, self.port) {
            (Err(error), Some(port)) => Err(io::Error::new(
                error.kind(),
                format!("cannot listen on port {port}: {error}; --port 0 picks a free one"),
            )),
            (Err(_), None) => bind(0).await,
            (listener, _) => listener,
        }
    }
}

async fn cancellation(budget: &Budget) {
    while !budget.is_cancelled() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}
