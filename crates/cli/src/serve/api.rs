//! The two routes: `POST /api/COMMAND` asks, and `POST /stop/JOB` ends a job early.
//!
//! A reply is JSON Lines. While the job runs, each line is `{"job", "progress", "fraction"}`;
//! the last line is the job's [`Reply`].

use std::collections::HashMap;
use std::convert::Infallible;
use std::error::Error as _;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use futures_util::{StreamExt, stream};
use hardnut::Budget;
use hardnut_page::Reply;
use http_body_util::LengthLimitError;
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

use super::caps::{CONCURRENT_JOBS, Caps, UPLOAD_MEGABYTES, UPLOAD_TIME, WAIT_FOR_A_PLACE};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// A client that is silent for so long has stopped sending.
const LONGEST_PAUSE_AFTER_A_REFUSAL: Duration = Duration::from_millis(500);
const MOST_UPLOAD_BYTES: usize = UPLOAD_MEGABYTES << 20;

struct Jobs {
    caps: Caps,
    places: Arc<Semaphore>,
    started: AtomicU64,
    running: Mutex<HashMap<u64, Budget>>,
}

impl Jobs {
    fn running(&self) -> MutexGuard<'_, HashMap<u64, Budget>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn routes(caps: Caps) -> Router {
    let places = Arc::new(Semaphore::new(CONCURRENT_JOBS));
    let jobs = Jobs { caps, places, started: AtomicU64::new(0), running: Mutex::default() };
    Router::new()
        .route("/api/{*command}", post(ask))
        .route("/stop/{job}", post(stop))
        .with_state(Arc::new(jobs))
}

pub(super) fn refusal(status: StatusCode, message: &str) -> Response {
    json_lines(status, Reply::refusal(message).to_line())
}

fn json_lines(status: StatusCode, body: impl Into<Body>) -> Response {
    (status, [(header::CONTENT_TYPE, "application/x-ndjson")], body.into()).into_response()
}

async fn ask(
    State(jobs): State<Arc<Jobs>>,
    Path(command): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    // A Content-Length that is too large needs neither a place nor a byte of the body.
    if body.size_hint().lower() > MOST_UPLOAD_BYTES as u64 {
        // Reading would tell a client that waits for leave to send the body after all.
        if !headers.contains_key(header::EXPECT) {
            tokio::spawn(timeout(UPLOAD_TIME, discard(body)));
        }
        return too_large();
    }
    // Taken before the upload is read, so that it caps the memory of uploads too.
    let Ok(Ok(place)) = timeout(WAIT_FOR_A_PLACE, jobs.places.clone().acquire_owned()).await else {
        let message = format!("{CONCURRENT_JOBS} jobs are running already; stop one, or wait");
        return refusal(StatusCode::TOO_MANY_REQUESTS, &message);
    };
    let body = match timeout(UPLOAD_TIME, to_bytes(body, MOST_UPLOAD_BYTES)).await {
        Ok(Ok(body)) => body,
        // The total of a body in chunks is not known beforehand.
        Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
            return too_large();
        }
        Ok(Err(_)) => return refusal(StatusCode::BAD_REQUEST, "the upload broke off"),
        Err(_) => return refusal(StatusCode::REQUEST_TIMEOUT, "the upload took too long"),
    };
    let mut job = Running::start(jobs, move |budget| {
        let _place = place;
        hardnut_page::run(&command.replace('/', " "), &body, budget)
    });
    // Only a job that ends at once can still choose the status.
    if let Some(reply) = job.reply_within_interval().await {
        let status = if reply.is_error() { StatusCode::BAD_REQUEST } else { StatusCode::OK };
        return json_lines(status, reply.to_line());
    }
    let lines = stream::unfold(Some(job), |job| async {
        let mut job = job?;
        Some(match job.reply_within_interval().await {
            Some(reply) => (reply.to_line(), None),
            None => (job.progress_line(), Some(job)),
        })
    });
    json_lines(StatusCode::OK, Body::from_stream(lines.map(Ok::<_, Infallible>)))
}

/// A client that is cut off while it is still sending would never read the refusal.
async fn discard(body: Body) {
    let mut chunks = body.into_data_stream();
    while let Ok(Some(Ok(_))) = timeout(LONGEST_PAUSE_AFTER_A_REFUSAL, chunks.next()).await {}
}

fn too_large() -> Response {
    let message = format!(
        "the upload is over the page's limit of {UPLOAD_MEGABYTES} MB; the command has none"
    );
    refusal(StatusCode::PAYLOAD_TOO_LARGE, &message)
}

async fn stop(State(jobs): State<Arc<Jobs>>, Path(job): Path<u64>) -> StatusCode {
    jobs.running().get(&job).inspect(|budget| budget.cancel());
    StatusCode::NO_CONTENT
}

/// A job on a thread of its own. Dropping this, as happens when the client leaves, cancels it.
struct Running {
    jobs: Arc<Jobs>,
    number: u64,
    budget: Budget,
    thread: JoinHandle<Reply>,
}

impl Running {
    fn start(jobs: Arc<Jobs>, work: impl FnOnce(&Budget) -> Reply + Send + 'static) -> Self {
        let number = jobs.started.fetch_add(1, Ordering::Relaxed);
        let budget = jobs.caps.budget();
        jobs.running().insert(number, budget.clone());
        let worker_budget = budget.clone();
        Self { jobs, number, budget, thread: spawn_blocking(move || work(&worker_budget)) }
    }

    async fn reply_within_interval(&mut self) -> Option<Reply> {
        let ended = timeout(PROGRESS_INTERVAL, &mut self.thread).await.ok()?;
        Some(ended.unwrap_or_else(|panic| Reply::refusal(&format!("a fault in hardnut: {panic}"))))
    }

    fn progress_line(&self) -> String {
        let progress = self.budget.progress();
        let line = json!({
            "job": self.number,
            "progress": progress.as_ref().map_or("working", |progress| &progress.message),
            "fraction": progress.as_ref().and_then(|progress| progress.fraction),
        });
        format!("{line}\n")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.budget.cancel();
        self.jobs.running().remove(&self.number);
    }
}
