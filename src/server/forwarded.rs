//! Reads a client's address from the `X-Forwarded-For` that proxies write.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

/// How many addresses at the header's end the proxy at `peer` has written. Most proxies add the
/// client's alone. Google's load balancer, which connects from 35.191.0.0/16 and 130.211.0.0/22,
/// adds the client's and then its own.
pub(super) fn usual_count(peer: IpAddr) -> usize {
    match peer.to_canonical() {
        IpAddr::V4(peer) if matches!(peer.octets(), [35, 191, ..] | [130, 211, 0..=3, _]) => 2,
        _ => 1,
    }
}

/// The first of the last `count` addresses. Any before those came from the client, and may be forged.
pub(super) fn client_address(headers: &HeaderMap, count: usize) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").iter();
    let entries = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let entry = entries.rev().take(count).last()?;
    let entry = str::from_utf8(entry).ok()?.trim();
    // Azure's Application Gateway adds the port.
    match entry.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => entry.trim_matches(['[', ']']).parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_proxys_form_gives_the_client_and_never_what_the_client_wrote() {
        for (peer, lines, client) in [
            ("127.0.0.1", &["198.51.100.7"][..], "198.51.100.7"),
            ("127.0.0.1", &["192.0.2.1, 198.51.100.7"], "198.51.100.7"),
            ("127.0.0.1", &["192.0.2.1", "198.51.100.7"], "198.51.100.7"),
            (
                "10.0.0.4",
                &["192.0.2.1, 198.51.100.7:50123"],
                "198.51.100.7",
            ),
            ("10.0.0.4", &["[2001:db8::7]:50123"], "2001:db8::7"),
            ("10.0.0.4", &["2001:db8::7"], "2001:db8::7"),
            (
                "35.191.3.9",
                &["192.0.2.1,198.51.100.7,203.0.113.5"],
                "198.51.100.7",
            ),
            (
                "130.211.2.9",
                &["198.51.100.7, 203.0.113.5"],
                "198.51.100.7",
            ),
            ("130.211.4.9", &["192.0.2.1, 198.51.100.7"], "198.51.100.7"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.parse().unwrap());
            }
            let count = usual_count(peer.parse().unwrap());
            assert_eq!(
                client_address(&headers, count),
                client.parse().ok(),
                "{lines:?}"
            );
        }
    }
}
