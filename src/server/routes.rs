//! The HTTP routes.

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
    Node, forwarded, pipe,
    session::{self, Caller},
    site,
};
use crate::{
    protocol::{Leaderboard, MAX_MESSAGE_BYTES, MatchView, Profile, Refusal, RoomName, Standings},
    text::Language,
};

type Shared = State<Arc<Node>>;
/// The client's address, as far as it can be believed.
type Client = Extension<IpAddr>;

pub(super) fn router(node: Arc<Node>) -> Router {
    let api = Router::new()
        .route("/matches/{id}", get(whole_match))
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
            get(|node, uri, name| open_in_page(node, uri, "room", name)),
        )
        .route(
            "/w/{*name}",
            get(|node, uri, name| open_in_page(node, uri, "watch", name)),
        )
        .route("/health", get(health))
        .route("/metrics", get(metrics));
    let router = match &node.site {
        Some(folder) => router.fallback_service(site::service(folder)),
        None => router.route("/", get(async || NO_SITE)),
    };
    router
        .layer(middleware::from_fn_with_state(node.clone(), admit))
        .with_state(node)
}

const NO_SITE: &str = "This is a Minofall server without the web page. Open the link in the game: minofall join LINK\n";

fn is_from_a_node(node: &Node, headers: &HeaderMap) -> bool {
    headers
        .get(pipe::SECRET_HEADER)
        .is_some_and(|secret| *secret == node.bulletin.borrow().own.secret)
}

/// The client's address, as far as it can be believed.
fn client_address(node: &Node, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let count = if is_from_a_node(node, headers) {
        1
    } else if node.trusts_proxy {
        node.proxy_addresses.unwrap_or(forwarded::usual_count(peer))
    } else {
        return peer;
    };
    forwarded::client_address(headers, count).unwrap_or(peer)
}

async fn admit(
    State(node): Shared,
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
        .insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    Ok(response)
}

async fn admit_query(
    State(node): Shared,
    Extension(address): Client,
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

/// The page finds its files beside itself, so it is not served under another path.
async fn open_in_page(
    State(node): Shared,
    uri: Uri,
    parameter: &str,
    Path(name): Path<String>,
) -> Response {
    // The way up is relative, since a proxy may serve the site under a folder.
    let depth = uri.path().matches('/').count() - 1;
    let home = "../".repeat(depth);
    let Some(name) = RoomName::typed(&name) else {
        return (StatusCode::BAD_REQUEST, bad_link_page(&home)).into_response();
    };
    match node.site {
        Some(_) => {
            Redirect::temporary(&format!("{home}?{parameter}={}", name.as_str())).into_response()
        }
        None => NO_SITE.into_response(),
    }
}

/// The page holds nothing of the link itself.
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

async fn health(State(node): Shared) -> Result<&'static str, Refusal> {
    node.check_health().await?;
    Ok("ok\n")
}

async fn metrics(State(node): Shared) -> impl IntoResponse {
    (
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        node.metrics.text(),
    )
}

async fn whole_match(
    State(node): Shared,
    Path(id): Path<String>,
) -> Result<Json<MatchView>, Refusal> {
    node.database
        .run("read a match", |db| db.whole_match(&id))
        .await?
        .map(Json)
        .ok_or(Refusal::NotFound)
}

async fn round(
    node: Shared,
    Path((id, number)): Path<(String, u32)>,
) -> Result<impl IntoResponse, Refusal> {
    replay(node, Path(format!("{id}-{number}"))).await
}

async fn replay(State(node): Shared, Path(id): Path<String>) -> Result<impl IntoResponse, Refusal> {
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        node.replay(&id, "").await?,
    ))
}

async fn profile(State(node): Shared, Path(id): Path<String>) -> Result<Json<Profile>, Refusal> {
    node.database
        .run("read a profile", |db| db.profile(&id, node.now()))
        .await?
        .map(Json)
        .ok_or(Refusal::NotFound)
}

async fn standings(
    State(node): Shared,
    Path(name): Path<Leaderboard>,
) -> Result<Json<Standings>, Refusal> {
    node.database
        .run("read a leaderboard", |db| {
            db.standings(name, "", node.now())
        })
        .await
        .map(Json)
}

#[derive(Deserialize)]
struct Destination {
    room: Option<RoomName>,
}

async fn socket(
    State(node): Shared,
    Extension(address): Client,
    Query(to): Query<Destination>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let caller = Caller {
        address,
        room: to.room,
        is_relayed: is_from_a_node(&node, &headers),
    };
    if headers.contains_key(pipe::SECRET_HEADER) && !caller.is_relayed {
        // The other node means to reach some node other than this one.
        return StatusCode::FORBIDDEN.into_response();
    }
    if caller.is_relayed
        && headers.contains_key(pipe::OPEN_ROOM_HEADER)
        && let Some(name) = &caller.room
        && node.rooms.get(name).await.is_none()
    {
        return Refusal::NotFound.into_response();
    }
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        // Messages are small, and the usual buffer is a hundred times their size.
        .read_buffer_size(2048)
        .on_upgrade(move |socket| session::serve(socket, node, caller))
}
