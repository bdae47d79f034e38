//! Connects to whichever of a host's addresses answers first, as RFC 8305 asks.

use std::{
    io,
    net::SocketAddr,
    sync::mpsc::{RecvTimeoutError, channel},
    time::Duration,
};

/// How long an address has to itself before the next is tried as well.
const HEAD_START: Duration = Duration::from_millis(250);

/// IPv6 and IPv4 take turns, so a network on which one of them is broken costs one head start.
fn in_turns(addresses: Vec<SocketAddr>) -> Vec<SocketAddr> {
    let is_first_ipv6 = addresses.first().is_some_and(SocketAddr::is_ipv6);
    let (preferred, others): (Vec<_>, Vec<_>) = addresses
        .into_iter()
        .partition(|address| address.is_ipv6() == is_first_ipv6);
    let turns = 0..preferred.len().max(others.len());
    let pairs = turns.flat_map(|turn| [preferred.get(turn), others.get(turn)]);
    pairs.flatten().copied().collect()
}

pub(super) fn first_to_answer<T: Send + 'static>(
    addresses: Vec<SocketAddr>,
    connect: fn(SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    let (sender, outcomes) = channel();
    let mut failure = io::Error::from(io::ErrorKind::NotFound);
    for address in in_turns(addresses) {
        let sender = sender.clone();
        std::thread::spawn(move || _ = sender.send(connect(address)));
        match outcomes.recv_timeout(HEAD_START) {
            Ok(Ok(connection)) => return Ok(connection),
            Ok(Err(error)) => failure = error,
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
        }
    }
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
    fn an_address_that_never_answers_holds_up_no_other() {
        let broken_ipv6 = |address: SocketAddr| {
            if address.is_ipv6() {
                loop {
                    std::thread::park();
                }
            }
            Ok(address)
        };
        assert!(first_to_answer(addresses(), broken_ipv6).unwrap().is_ipv4());
        assert!(in_turns(addresses())[1].is_ipv4());
    }

    #[test]
    fn if_every_address_fails_the_cause_is_given() {
        let refuse = |_| Err::<(), _>(io::ErrorKind::ConnectionRefused.into());
        let error = first_to_answer(addresses(), refuse).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::ConnectionRefused);
    }
}
