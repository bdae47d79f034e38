//! Connects to whichever of a host's addresses answers first, as RFC 8305 ("Happy Eyeballs") recommends.

use std::{
    io,
    net::SocketAddr,
    sync::mpsc::{RecvTimeoutError, channel},
    time::Duration,
};

/// How long to wait for one address to answer before also trying the next address.
const HEAD_START: Duration = Duration::from_millis(250);

/// Reorders addresses so that IPv6 and IPv4 alternate. If one of the two is broken on the player's network, connecting
/// is then delayed by only one [`HEAD_START`].
fn alternate_ip_versions(addresses: Vec<SocketAddr>) -> Vec<SocketAddr> {
    let is_first_ipv6 = addresses.first().is_some_and(SocketAddr::is_ipv6);
    let (preferred, others): (Vec<_>, Vec<_>) = addresses
        .into_iter()
        .partition(|address| address.is_ipv6() == is_first_ipv6);
    let mut alternating = Vec::new();
    for index in 0..preferred.len().max(others.len()) {
        alternating.extend(preferred.get(index));
        alternating.extend(others.get(index));
    }
    alternating
}

/// Calls `connect` for each address on its own thread, and returns the first connection that succeeds. If every address
/// fails, returns the last error.
pub(super) fn first_to_answer<T: Send + 'static>(
    addresses: Vec<SocketAddr>,
    connect: fn(SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    let (sender, outcomes) = channel();
    let mut failure = io::Error::from(io::ErrorKind::NotFound);
    for address in alternate_ip_versions(addresses) {
        let sender = sender.clone();
        std::thread::spawn(move || _ = sender.send(connect(address)));
        match outcomes.recv_timeout(HEAD_START) {
            Ok(Ok(connection)) => return Ok(connection),
            Ok(Err(error)) => failure = error,
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
        }
    }
    // The loop below ends only when every sender is gone. Dropping this one leaves just the threads' senders, so the
    // loop ends once every thread has finished.
    drop(sender);
    for outcome in outcomes {
        match outcome {
            Ok(connection) => return Ok(connection),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn addresses() -> Vec<SocketAddr> {
        let texts = [
            "[2001:db8::1]:1",
            "[2001:db8::2]:1",
            "[2001:db8::3]:1",
            "192.0.2.1:1",
        ];
        texts.map(|text| text.parse().unwrap()).into()
    }

    #[test]
    fn an_address_that_never_answers_does_not_block_the_others() {
        let broken_ipv6 = |address: SocketAddr| {
            if address.is_ipv6() {
                loop {
                    std::thread::park();
                }
            }
            Ok(address)
        };
        assert!(first_to_answer(addresses(), broken_ipv6).unwrap().is_ipv4());
        assert!(alternate_ip_versions(addresses())[1].is_ipv4());
    }

    #[test]
    fn if_every_address_fails_the_error_is_returned() {
        let refuse = |_| Err::<(), _>(io::ErrorKind::ConnectionRefused.into());
        let error = first_to_answer(addresses(), refuse).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::ConnectionRefused);
    }
}
