//! Keeps other sites out: they may neither call the server nor frame the page.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;

use super::api::refusal;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_from_here(request.headers(), port) {
        next.run(request).await
    } else {
        let message = format!("this server answers only its own page, at http://127.0.0.1:{port}");
        refusal(StatusCode::FORBIDDEN, &message)
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A foreign Host is a DNS name rebound to this machine; a foreign Origin is another site's script.
fn is_from_here(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme));
        authority.is_some_and(|authority| {
            let (host, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
            matches!(host, "127.0.0.1" | "localhost") && named_port == port.to_string()
        })
    };
    headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| is_ours(host, ""))
        && headers.get_all(header::ORIGIN).iter().all(|origin| is_ours(origin, "http://"))
}
