//! Defines the server's HTTP routes: the JSON API, the WebSocket, links to rooms and replays, the health check and the
//! metrics.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Extension, Json, Router,
    extract::{Path, Query, Request as HttpRequest, State, WebSocketUpgrade},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    middleware::{self, Next},
    response::{Html, IntoResponse, Redirect, Response},
    routing::get,
};
use serde::Deserialize;

use super::{
    ServerNode, forwarded, relay,
    session::{self, Caller},
    site,
};
use crate::{
    protocol::{Leaderboard, MAX_MESSAGE_BYTES, MatchView, Profile, Refusal, RoomName, Standings},
    text::Language,
};

/// The size of each WebSocket's read buffer. Messages are small, and the library's default buffer is a hundred times
/// their size.
const READ_BUFFER_BYTES: usize = 2048;

type NodeState = State<Arc<ServerNode>>;
/// The client's address, which the [`admit`] middleware attaches to every request.
type ClientAddress = Extension<IpAddr>;

pub(super) fn router(node: Arc<ServerNode>) -> Router {
    let api = Router::new()
        .route("/matches/{id}", get(stored_match))
        .route("/matches/{id}/rounds/{number}", get(round))
        .route("/replays/{id}", get(replay))
        .route("/players/{id}", get(profile))
        .route("/leaderboards/{name}", get(standings))
        .layer(middleware::from_fn_with_state(node.clone(), admit_query));
    let router = Router::new()
        .nest("/api", api)
        .route("/socket", get(socket))
        .route(
            "/r/{*name}",
            get(|node, uri, name| redirect_to_page(node, uri, "room", name)),
        )
        .route(
            "/w/{*name}",
            get(|node, uri, name| redirect_to_page(node, uri, "watch", name)),
        )
        .route("/health", get(health))
        .route("/metrics", get(metrics));
    let router = match &node.site {
        Some(folder) => router.fallback_service(site::service(folder)),
        None => router.route("/", get(async || NO_SITE_TEXT)),
    };
    router
        .layer(middleware::from_fn_with_state(node.clone(), admit))
        .with_state(node)
}

/// The text that a browser is shown if the server does not have the game's web page.
const NO_SITE_TEXT: &str = "This is a Minofall server without the web page. Open the link in the game: minofall join LINK\n";

/// Returns whether a request comes from another node (server process). A node proves this by sending the receiving
/// node's secret in a header.
fn is_from_node(node: &ServerNode, headers: &HeaderMap) -> bool {
    headers
        .get(relay::SECRET_HEADER)
        .is_some_and(|secret| *secret == node.status.borrow().own.secret)
}

/// Returns the client's address. A client could forge the `X-Forwarded-For` header, so that header is used only if the
/// request comes from another node (server process) or through a trusted proxy.
fn client_address(node: &ServerNode, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let count = if is_from_node(node, headers) {
        1
    } else if node.trusts_proxy {
        node.proxy_addresses
            .unwrap_or(forwarded::default_address_count(peer))
    } else {
        return peer;
    };
    forwarded::client_address(headers, count).unwrap_or(peer)
}

/// Wraps every route. It finds the client's address, applies the rate limit for requests, and adds the headers that
/// every response has.
async fn admit(
    State(node): NodeState,
    Extension(peer): Extension<SocketAddr>,
    mut request: HttpRequest,
    next: Next,
) -> Result<Response, Refusal> {
    let address = client_address(&node, peer.ip(), request.headers());
    node.limits.requests.check(address)?;
    request.extensions_mut().insert(address);
    let mut response = next.run(request).await;
    response.headers_mut().insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
        .headers_mut()
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-cache"));
    Ok(response)
}

/// Wraps the `/api` routes. It applies the rate limit for database queries, and lets pages on any site read the
/// response.
async fn admit_query(
    State(node): NodeState,
    Extension(address): ClientAddress,
    request: HttpRequest,
    next: Next,
) -> Result<impl IntoResponse, Refusal> {
    node.limits.queries.check(address)?;
    Ok((
        [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")],
        next.run(request).await,
    ))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::DailyNotTried => StatusCode::FORBIDDEN,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, Json(serde_json::json!({ "error": self }))).into_response()
    }
}

/// Redirects a link such as `/r/NAME` to the web page, with the name in the query parameter `parameter`. The page
/// cannot be served at the link's own path, because it loads its files by relative paths.
async fn redirect_to_page(
    State(node): NodeState,
    uri: Uri,
    parameter: &str,
    Path(name): Path<String>,
) -> Response {
    // The redirect is relative, because a proxy may serve the site under a subfolder.
    let depth = uri.path().matches('/').count() - 1;
    let home = "../".repeat(depth);
    let Some(name) = RoomName::parse_typed(&name) else {
        return (StatusCode::BAD_REQUEST, bad_link_page(&home)).into_response();
    };
    match node.site {
        Some(_) => {
            Redirect::temporary(&format!("{home}?{parameter}={}", name.as_str())).into_response()
        }
        None => NO_SITE_TEXT.into_response(),
    }
}

/// Returns the page that is shown for a malformed link. It does not repeat the link, so a link cannot inject HTML.
fn bad_link_page(home: &str) -> Html<String> {
    let paragraphs = Language::ALL.map(|language| {
        let cause = language.text("online-broken-link");
        let open = language.text("online-open-the-game");
        format!(
            r#"<p lang="{}">{cause} <a href="{home}">{open}</a></p>"#,
            language.tag()
        )
    });
    Html(format!(
        r#"<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="dark"><title>Minofall</title><body style="font:1.2rem sans-serif;margin:2rem"><h1>Minofall</h1>{}"#,
        paragraphs.concat()
    ))
}

async fn health(State(node): NodeState) -> Result<&'static str, Refusal> {
    node.check_health().await?;
    Ok("ok\n")
}

async fn metrics(State(node): NodeState) -> impl IntoResponse {
    (
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        node.metrics.text(),
    )
}

async fn stored_match(
    State(node): NodeState,
    Path(id): Path<String>,
) -> Result<Json<MatchView>, Refusal> {
    node.database
        .run("read a match", |db| db.find_match(&id))
        .await?
        .map(Json)
        .ok_or(Refusal::NotFound)
}

async fn round(
    node: NodeState,
    Path((id, number)): Path<(String, u32)>,
) -> Result<impl IntoResponse, Refusal> {
    replay(node, Path(format!("{id}-{number}"))).await
}

async fn replay(
    State(node): NodeState,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        // `replay` takes the id of the player who is asking. An HTTP client is not signed in, so that id is empty.
        node.replay(&id, "").await?,
    ))
}

async fn profile(State(node): NodeState, Path(id): Path<String>) -> Result<Json<Profile>, Refusal> {
    node.database
        .run("read a profile", |db| db.profile(&id, node.now()))
        .await?
        .map(Json)
        .ok_or(Refusal::NotFound)
}

async fn standings(
    State(node): NodeState,
    Path(name): Path<Leaderboard>,
) -> Result<Json<Standings>, Refusal> {
    node.database
        .run("read a leaderboard", |db| {
            db.standings(name, "", node.now())
        })
        .await
        .map(Json)
}

/// The query parameters of the `/socket` route.
#[derive(Deserialize)]
struct SocketParameters {
    room: Option<RoomName>,
}

/// Upgrades a request to a WebSocket, and starts the client's session on it.
async fn socket(
    State(node): NodeState,
    Extension(address): ClientAddress,
    Query(parameters): Query<SocketParameters>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let caller = Caller {
        address,
        room: parameters.room,
        is_relayed: is_from_node(&node, &headers),
    };
    if headers.contains_key(relay::SECRET_HEADER) && !caller.is_relayed {
        // When one server process connects to another, it sends the secret of the process that it expects to reach. The
        // secret in this request is not this process's secret, so the sender expected a different process at this
        // address.
        return StatusCode::FORBIDDEN.into_response();
    }
    if caller.is_relayed
        && headers.contains_key(relay::OPEN_ROOM_HEADER)
        && let Some(name) = &caller.room
        && node.rooms.get(name).await.is_none()
    {
        return Refusal::NotFound.into_response();
    }
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES)
        .on_upgrade(move |socket| session::serve(socket, node, caller))
}
