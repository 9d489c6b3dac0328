//! The page's files, built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../web/", $path)))),*]
    };
}

const ASSETS: &[(&str, &str)] = embedded![
    "check/examples.js",
    "check/inbox.js",
    "check/view.js",
    "cover/answer.js",
    "cover/examples.js",
    "cover/matrix.js",
    "cover/reading.js",
    "cover/roster.js",
    "cover/view.js",
    "gadgets/answer.js",
    "gadgets/relation-editor.js",
    "gadgets/view.js",
    "games/chart.js",
    "games/grid-chart.js",
    "games/play/answer.js",
    "games/play/board.js",
    "games/play/examples.js",
    "games/play/match.js",
    "games/play/pictures.js",
    "games/play/rulebook.js",
    "games/play/spots.js",
    "games/play/view.js",
    "games/rules/examples.js",
    "games/rules/view.js",
    "games/sequence-chart.js",
    "games/tabs.js",
    "games/value-table.js",
    "games/values/view.js",
    "gaps/answer.js",
    "gaps/examples.js",
    "gaps/view.js",
    "icon.svg",
    "index.html",
    "main.js",
    "server/ask.js",
    "server/json.js",
    "server/refusal.js",
    "server/upload.js",
    "styles/answer.css",
    "styles/charts.css",
    "styles/controls.css",
    "styles/cover.css",
    "styles/gadgets.css",
    "styles/page.css",
    "styles/pieces.css",
    "styles/play.css",
    "styles/theme.css",
    "ui/answer-panel.js",
    "ui/arrow-keys.js",
    "ui/complaint.js",
    "ui/dom.js",
    "ui/exports.js",
    "ui/fields.js",
    "ui/file-drop.js",
    "ui/form.js",
    "ui/inquiry.js",
    "ui/layout.js",
    "ui/prose.js",
    "ui/source.js",
    "ui/table.js",
    "ui/words.js",
];

pub(super) async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    match ASSETS.iter().find(|(path, _)| *path == wanted) {
        Some((path, content)) => {
            ([(header::CONTENT_TYPE, content_type(path))], *content).into_response()
        }
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::ASSETS;

    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        entries
            .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
            .collect()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        let embedded: BTreeSet<_> = ASSETS.iter().map(|(path, _)| page.join(path)).collect();
        let mut left_out = files_under(&page);
        // A file such as `.DS_Store` has no extension, and is no part of the page.
        left_out.retain(|path| path.extension().is_some() && !embedded.contains(path));
        assert_eq!(left_out, [] as [PathBuf; 0]);
    }
}
