//! Finds the folder with the game's web page, and serves the page's files but no other files in it.

use std::path::{Path, PathBuf};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use tower_http::services::ServeDir;

/// A pattern for the name of one of the web page's files.
#[derive(Clone, Copy)]
enum FilePattern {
    Exact(&'static str),
    /// A name with this prefix and this suffix. Only letters, digits and hyphens, such as a content hash, may come between
    /// them.
    PrefixAndSuffix(&'static str, &'static str),
}

impl FilePattern {
    fn matches(self, name: &str) -> bool {
        match self {
            Self::Exact(exact) => name == exact,
            Self::PrefixAndSuffix(prefix, suffix) => {
                let middle = name
                    .strip_prefix(prefix)
                    .and_then(|rest| rest.strip_suffix(suffix));
                let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
                middle.is_some_and(|middle| middle.bytes().all(is_allowed))
            }
        }
    }
}

/// The files that `scripts/web` builds are the only files that the server serves. These keep their names from one version
/// to the next.
const FIXED_FILES: [FilePattern; 7] = [
    FilePattern::Exact("index.html"),
    FilePattern::Exact("service-worker.js"),
    FilePattern::Exact("manifest.webmanifest"),
    FilePattern::Exact("puzzles.txt"),
    FilePattern::PrefixAndSuffix("icon", ".png"),
    FilePattern::Exact("regular-ui.otf"),
    FilePattern::Exact("bold-ui.otf"),
];
/// The names of these files include a hash of their contents, so a browser may keep them for good.
const HASHED_FILES: [FilePattern; 3] = [
    GAME_MODULE,
    FilePattern::PrefixAndSuffix("search-", ".wasm"),
    FilePattern::PrefixAndSuffix("search-", ".js"),
];
const GAME_MODULE: FilePattern = FilePattern::PrefixAndSuffix("minofall-", ".wasm");

/// Returns the `dist/` folder that holds the web page. It looks beside the program first, as in a release package, and
/// then in the current folder.
pub(super) fn find() -> Option<PathBuf> {
    let program = std::env::current_exe().ok();
    let beside_program = program.map(|program| program.with_file_name("dist"));
    let mut folders = beside_program.into_iter().chain(["dist".into()]);
    folders.find(|folder| is_our_site(folder))
}

/// Returns whether a folder holds this game's web page. Many projects have a `dist/index.html`, so this also looks for
/// the game's WebAssembly file.
fn is_our_site(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else {
        return false;
    };
    let mut names = entries.flatten().map(|entry| entry.file_name());
    folder.join("index.html").is_file()
        && names.any(|name| GAME_MODULE.matches(&name.to_string_lossy()))
}

/// Serves the site. A browser that accepts compression gets the `.br` or `.gz` copy that lies beside each file.
pub(super) fn service(folder: &Path) -> Router {
    let files = ServeDir::new(folder)
        .precompressed_br()
        .precompressed_gzip();
    Router::new()
        .fallback_service(files)
        .layer(middleware::from_fn(serve_known_files))
}

/// Refuses a file that is not part of the site, and tells the browser which files it may keep.
async fn serve_known_files(request: Request, next: Next) -> Response {
    let name = request.uri().path().strip_prefix('/').unwrap_or_default();
    let is_fixed = name.is_empty() || FIXED_FILES.iter().any(|pattern| pattern.matches(name));
    let is_hashed = HASHED_FILES.iter().any(|pattern| pattern.matches(name));
    if !is_fixed && !is_hashed {
        return StatusCode::NOT_FOUND.into_response();
    }
    let mut response = next.run(request).await;
    if is_hashed && response.status().is_success() {
        let for_good = HeaderValue::from_static("public, max-age=31536000, immutable");
        response
            .headers_mut()
            .insert(header::CACHE_CONTROL, for_good);
    }
    response
}
