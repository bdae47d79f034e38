//! Finds the game's web page, and serves its files and nothing else.

use std::path::{Path, PathBuf};

use axum::{
    Router,
    extract::Request,
    http::StatusCode,
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use tower_http::services::ServeDir;

/// The files that `scripts/web` makes, each as the start and the end of its name, or as its whole name.
const FILES: [(&str, &str); 10] = [
    ("index.html", ""),
    ("service-worker.js", ""),
    ("manifest.webmanifest", ""),
    ("puzzles.txt", ""),
    GAME_MODULE,
    ("search-", ".wasm"),
    ("search-", ".js"),
    ("icon", ".png"),
    ("regular-ui.otf", ""),
    ("bold-ui.otf", ""),
];
const GAME_MODULE: (&str, &str) = ("minofall-", ".wasm");

fn fits(name: &str, (start, end): (&str, &str)) -> bool {
    let Some(middle) = name
        .strip_prefix(start)
        .and_then(|rest| rest.strip_suffix(end))
    else {
        return false;
    };
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    middle.is_empty() || !end.is_empty() && middle.bytes().all(is_plain)
}

/// `dist/` beside the program, as in a release package, or else in the current folder.
pub(super) fn find() -> Option<PathBuf> {
    let program = std::env::current_exe().ok();
    let beside_program = program.map(|program| program.with_file_name("dist"));
    let mut folders = beside_program.into_iter().chain(["dist".into()]);
    folders.find(|folder| is_our_site(folder))
}

/// Many projects have a `dist/` with an index.html. Only ours has the game's module.
fn is_our_site(folder: &Path) -> bool {
    let mut files = folder.read_dir().into_iter().flatten().flatten();
    folder.join("index.html").is_file()
        && files.any(|file| fits(&file.file_name().to_string_lossy(), GAME_MODULE))
}

pub(super) fn service(folder: &Path) -> Router {
    Router::new()
        .fallback_service(ServeDir::new(folder))
        .layer(middleware::from_fn(refuse_other_files))
}

async fn refuse_other_files(request: Request, next: Next) -> Response {
    let name = request.uri().path().strip_prefix('/').unwrap_or_default();
    if name.is_empty() || FILES.into_iter().any(|file| fits(name, file)) {
        next.run(request).await
    } else {
        StatusCode::NOT_FOUND.into_response()
    }
}
