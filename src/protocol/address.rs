//! Servers, rooms and replays as people pass them on: links and short codes.

use std::fmt;

use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

/// Letters and digits that are not mistaken for each other.
const CODE_SIGNS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";

/// A code that cannot be guessed.
pub fn random_code(length: usize) -> String {
    let mut bytes = vec![0; 4 * length];
    SysRng
        .try_fill_bytes(&mut bytes)
        .expect("the system has randomness");
    let (draws, _) = bytes.as_chunks();
    draws
        .iter()
        .map(|&draw| u32::from_le_bytes(draw) as usize)
        .map(|number| char::from(CODE_SIGNS[number % CODE_SIGNS.len()]))
        .collect()
}

/// Where a server is, such as `https://example.org/blocks`. Two that are equal are the same server.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(String);

/// In lower case. A room's short code is its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomName(String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub server: Address,
    pub target: LinkTarget,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkTarget {
    Home,
    Room(RoomName),
    Replay(String),
}

/// Text that is safe in a URL, if it has 1 to 32 letters, digits, `-` and `_`.
fn slug(text: &str) -> Option<String> {
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (is_plain && (1..=32).contains(&text.len())).then(|| text.to_ascii_lowercase())
}

/// Takes off the punctuation that follows a link or a code in a sentence.
fn without_punctuation(text: &str) -> &str {
    text.trim_end_matches([
        ' ', '.', ',', ';', ':', '!', '?', ')', '>', '"', '\'', '…', '’', '”', '。', '，', '；',
        '！', '？', '）',
    ])
}

impl RoomName {
    pub fn random() -> Self {
        Self(random_code(5))
    }

    pub fn parse(text: &str) -> Option<Self> {
        slug(text.trim()).map(Self)
    }

    /// Reads a name as it is typed, or as it ends a link that was cut from a sentence.
    pub fn typed(text: &str) -> Option<Self> {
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

impl Address {
    /// The URL of the socket for a room, or for none.
    pub fn socket(&self, room: Option<&RoomName>) -> String {
        let query = room
            .map(|room| format!("?room={}", room.0))
            .unwrap_or_default();
        format!("{}/socket{query}", self.0.replacen("http", "ws", 1))
    }

    /// Without the scheme, as people say it.
    pub fn short(&self) -> &str {
        self.0.split_once("://").map_or("", |(_, rest)| rest)
    }

    pub fn link(&self, target: LinkTarget) -> Link {
        Link {
            server: self.clone(),
            target,
        }
    }
}

impl TryFrom<String> for Address {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Link::parse(&text)
            .map(|link| link.server)
            .ok_or("it is not a server's address")
    }
}

impl Link {
    pub const MAX_LENGTH: usize = 200;

    /// Reads a link as it is typed or pasted, also from a browser's address bar.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text
            .trim()
            .trim_matches(['<', '>', '"', '\''])
            .split('#')
            .next()?;
        let text = without_punctuation(text);
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let has_only = |text: &str, signs: &[u8]| {
            text.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || signs.contains(&byte))
        };
        if host.is_empty()
            || text.len() > Self::MAX_LENGTH
            || !has_only(host, b".-_:[]")
            || !has_only(path, b"/.-_~")
        {
            return None;
        }
        let host = host.to_ascii_lowercase();
        // A name on the internet has a certificate. A number, a port or a name on the local network has none.
        let is_local = host.contains(':')
            || !host.contains('.')
            || host.ends_with(".local")
            || host.parse::<std::net::Ipv4Addr>().is_ok();
        let (scheme, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "" if is_local && !host.ends_with(":443") => ("http", ":80"),
            "http" => ("http", ":80"),
            "" | "https" => ("https", ":443"),
            _ => return None,
        };
        let parts: Vec<_> = path
            .split('/')
            .filter(|part| !matches!(*part, "" | "index.html"))
            .collect();
        let value = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
        let (folders, target) = match (&parts[..], value("room="), value("watch=")) {
            ([folders @ .., "r", name], ..) => (folders, LinkTarget::Room(RoomName::parse(name)?)),
            ([folders @ .., "w", id], ..) => (folders, LinkTarget::Replay(slug(id)?)),
            (folders, Some(name), _) => (folders, LinkTarget::Room(RoomName::parse(name)?)),
            (folders, _, Some(id)) => (folders, LinkTarget::Replay(slug(id)?)),
            (folders, ..) => (folders, LinkTarget::Home),
        };
        let host = host.strip_suffix(usual_port).unwrap_or(&host);
        Some(
            Address(format!(
                "{scheme}://{}",
                [&[host], folders].concat().join("/")
            ))
            .link(target),
        )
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
    fn a_link_is_read_as_people_type_and_paste_it() {
        for (typed, meant) in [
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
            assert_eq!(Link::parse(typed).unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_link_that_could_lead_elsewhere_than_it_seems_to_is_none() {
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
