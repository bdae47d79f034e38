//! Reads a client's address from the `X-Forwarded-For` header, which proxies add to a request.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;

/// Returns how many addresses the proxy at `peer` normally appends to `X-Forwarded-For`. Most proxies append only the
/// client's address. Google's load balancer, which connects from 35.191.0.0/16 and 130.211.0.0/22, appends the client's
/// address and then its own.
pub(super) fn default_address_count(peer: IpAddr) -> usize {
    match peer.to_canonical() {
        IpAddr::V4(peer) if matches!(peer.octets(), [35, 191, ..] | [130, 211, 0..=3, _]) => 2,
        _ => 1,
    }
}

/// Returns the client's address, which is the first of the header's last `count` addresses. Any earlier addresses were
/// written by the client, and may be forged.
pub(super) fn client_address(headers: &HeaderMap, count: usize) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").iter();
    let entries = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let entry = entries.rev().take(count).last()?;
    let entry = str::from_utf8(entry).ok()?.trim();
    // Some proxies, such as Azure's Application Gateway, add the client's port to the address.
    match entry.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => entry.trim_matches(['[', ']']).parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_client_address_is_read_from_each_proxys_format_and_forged_addresses_are_ignored() {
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
            let count = default_address_count(peer.parse().unwrap());
            assert_eq!(
                client_address(&headers, count),
                client.parse().ok(),
                "{lines:?}"
            );
        }
    }
}
