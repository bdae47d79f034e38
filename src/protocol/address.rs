//! The links and short codes that people share to point to a server, a room or a replay.

use std::fmt;

use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

/// The letters and digits of random codes. Look-alikes such as `0` and `o` are left out.
const CODE_ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
/// The number of characters in a randomly chosen room name.
const ROOM_CODE_LENGTH: usize = 5;

/// Returns a code of `length` characters, drawn from the operating system's secure randomness.
pub fn random_code(length: usize) -> String {
    let mut bytes = vec![0; size_of::<u32>() * length];
    SysRng
        .try_fill_bytes(&mut bytes)
        .expect("the system has randomness");
    let (draws, _) = bytes.as_chunks();
    draws
        .iter()
        .map(|&draw| u32::from_le_bytes(draw) as usize)
        .map(|number| char::from(CODE_ALPHABET[number % CODE_ALPHABET.len()]))
        .collect()
}

/// The URL of a server, such as `https://example.org/blocks`. The URL is normalised, so different
/// ways of typing one address compare as equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ServerAddress(String);

/// The name of a room, in lower case. The name is also the short code that players type to join.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomName(String);

/// A link to a server, or to a room or a replay on that server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub server: ServerAddress,
    pub target: LinkTarget,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkTarget {
    /// The server itself, with no room or replay.
    Home,
    Room(RoomName),
    /// The replay with this id.
    Replay(String),
}

/// Returns whether every character of `text` is an ASCII letter, a digit, or one of `symbols`.
fn is_alphanumeric_or(text: &str, symbols: &[u8]) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || symbols.contains(&byte))
}

/// Returns a room name or a replay id in lower case. Returns `None` unless the text consists of 1
/// to 32 letters, digits, `-` and `_`, which are safe to put in a URL.
fn parse_slug(text: &str) -> Option<String> {
    let is_valid = is_alphanumeric_or(text, b"-_") && (1..=32).contains(&text.len());
    is_valid.then(|| text.to_ascii_lowercase())
}

/// Removes the trailing punctuation that comes along when a link is copied out of a sentence.
fn without_punctuation(text: &str) -> &str {
    text.trim_end_matches([
        ' ', '.', ',', ';', ':', '!', '?', ')', '>', '"', '\'', '…', '’', '”', '。', '，', '；',
        '！', '？', '）',
    ])
}

impl RoomName {
    pub fn random() -> Self {
        Self(random_code(ROOM_CODE_LENGTH))
    }

    pub fn parse(text: &str) -> Option<Self> {
        parse_slug(text.trim()).map(Self)
    }

    /// Parses a room name that a player has typed or pasted, ignoring any punctuation after it.
    pub fn parse_typed(text: &str) -> Option<Self> {
        Self::parse(without_punctuation(text).trim_end_matches('/'))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for RoomName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a room's name has 1 to 32 letters, digits, - and _")
    }
}

impl ServerAddress {
    /// Returns the URL of the server's WebSocket. Connecting to it also joins `room`, if given.
    pub fn socket_url(&self, room: Option<&RoomName>) -> String {
        let query = room
            .map(|room| format!("?room={}", room.0))
            .unwrap_or_default();
        format!("{}/socket{query}", self.0.replacen("http", "ws", 1))
    }

    /// Returns the address without `http://` or `https://`, for showing to players.
    pub fn without_scheme(&self) -> &str {
        self.0.split_once("://").map_or("", |(_, rest)| rest)
    }

    pub fn link(&self, target: LinkTarget) -> Link {
        Link {
            server: self.clone(),
            target,
        }
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Link::parse(&text)
            .map(|link| link.server)
            .ok_or("it is not a server's address")
    }
}

impl Link {
    /// The length in bytes of the longest link that is accepted, not counting its query string.
    pub const MAX_LENGTH: usize = 200;

    /// Parses a link that a player has typed, pasted, or copied from a browser's address bar.
    /// Returns `None` if the text is not a link to a server.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        let (text, _fragment) = text.split_once('#').unwrap_or((text, ""));
        let text = without_punctuation(text);
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        if host.is_empty()
            || text.len() > Self::MAX_LENGTH
            || !is_alphanumeric_or(host, b".-_:[]")
            || !is_alphanumeric_or(path, b"/.-_~")
        {
            return None;
        }

        let segments: Vec<&str> = path
            .split('/')
            .filter(|segment| !matches!(*segment, "" | "index.html"))
            .collect();
        let (folders, target) = split_off_target(&segments, query)?;
        let mut address = normalise_origin(scheme, host)?;
        for folder in folders {
            address.push('/');
            address.push_str(folder);
        }
        Some(ServerAddress(address).link(target))
    }
}

/// Returns `scheme://host` in lower case and without a default port. An empty scheme is guessed
/// from the host. Returns `None` for any scheme other than HTTP and HTTPS.
fn normalise_origin(scheme: &str, host: &str) -> Option<String> {
    let host = host.to_ascii_lowercase();
    // A public domain name can be expected to have an HTTPS certificate. An IP address, a host
    // with a port, or a name on the local network usually has no certificate.
    let is_local = host.contains(':')
        || !host.contains('.')
        || host.ends_with(".local")
        || host.parse::<std::net::Ipv4Addr>().is_ok();
    let (scheme, default_port) = match scheme.to_ascii_lowercase().as_str() {
        "" if is_local && !host.ends_with(":443") => ("http", ":80"),
        "http" => ("http", ":80"),
        "" | "https" => ("https", ":443"),
        _ => return None,
    };
    let host = host.strip_suffix(default_port).unwrap_or(&host);
    Some(format!("{scheme}://{host}"))
}

/// Splits a link's path into the folders that belong to the server's address, and the link's
/// target. A room is written as `/r/NAME` or `?room=NAME`, and a replay as `/w/ID` or `?watch=ID`.
/// Returns `None` if the name or the id is invalid.
fn split_off_target<'a>(
    segments: &'a [&'a str],
    query: &str,
) -> Option<(&'a [&'a str], LinkTarget)> {
    let parameter = |prefix| query.split('&').find_map(|pair| pair.strip_prefix(prefix));
    if let [folders @ .., "r", name] = segments {
        Some((folders, LinkTarget::Room(RoomName::parse(name)?)))
    } else if let [folders @ .., "w", id] = segments {
        Some((folders, LinkTarget::Replay(parse_slug(id)?)))
    } else if let Some(name) = parameter("room=") {
        Some((segments, LinkTarget::Room(RoomName::parse(name)?)))
    } else if let Some(id) = parameter("watch=") {
        Some((segments, LinkTarget::Replay(parse_slug(id)?)))
    } else {
        Some((segments, LinkTarget::Home))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.target {
            LinkTarget::Home => write!(formatter, "{}", self.server.0),
            LinkTarget::Room(name) => write!(formatter, "{}/r/{}", self.server.0, name.0),
            LinkTarget::Replay(id) => write!(formatter, "{}/w/{id}", self.server.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_and_pasted_links_are_normalised() {
        for (typed, normalised) in [
            (
                "http://127.0.0.1:8373/r/Friday",
                "http://127.0.0.1:8373/r/friday",
            ),
            (
                " <HTTPS://Example.org:443/Games/r/abc/> \n",
                "https://example.org/Games/r/abc",
            ),
            ("example.org/r/abc#top", "https://example.org/r/abc"),
            ("example.org/r/abc.", "https://example.org/r/abc"),
            ("example.org/r/abc/)。", "https://example.org/r/abc"),
            ("example.org/?room=abc!", "https://example.org/r/abc"),
            ("192.168.1.5:8373", "http://192.168.1.5:8373"),
            ("localhost/", "http://localhost"),
            ("[::1]:8373/w/abc-1", "http://[::1]:8373/w/abc-1"),
            (
                "https://example.org/a/index.html?from=x&room=ABC",
                "https://example.org/a/r/abc",
            ),
        ] {
            assert_eq!(Link::parse(typed).unwrap().to_string(), normalised);
        }
    }

    #[test]
    fn malformed_and_misleading_links_are_rejected() {
        for typed in [
            "",
            "https://",
            "ftp://a.org",
            "https://a.org@b.org/r/x",
            "a.org/r/x y",
            "a.org/r/a.b",
            "a.org/?room=",
            "a.org\\@b.org",
        ] {
            assert_eq!(Link::parse(typed), None, "{typed}");
        }
    }
}
