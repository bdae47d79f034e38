//! A thread connects, and then hands over a socket that does not block.

use std::{
    error::Error,
    io::ErrorKind,
    net::{TcpStream, ToSocketAddrs},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use bevy::platform::cell::SyncCell;
use tungstenite::{
    Message, WebSocket, client::IntoClientRequest, protocol::WebSocketConfig,
    stream::MaybeTlsStream,
};

use super::race::first_to_answer;
use crate::{
    online::{Socket, SocketEvent},
    replay::MAX_BYTES,
};

const PATIENCE: Duration = Duration::from_secs(5);

/// With a second handle on its stream, to set how that waits.
type Open = (WebSocket<MaybeTlsStream<TcpStream>>, TcpStream);

struct NativeSocket {
    opening: SyncCell<Receiver<Result<Open, String>>>,
    open: Option<Open>,
}

pub(super) fn open(url: &str) -> Box<dyn Socket> {
    let ((opened, opening), url) = (channel(), url.to_owned());
    std::thread::spawn(move || _ = opened.send(connect(&url).map_err(|error| error.to_string())));
    Box::new(NativeSocket {
        opening: SyncCell::new(opening),
        open: None,
    })
}

/// It follows no redirect, which would take the token to another server.
fn connect(url: &str) -> Result<Open, Box<dyn Error>> {
    let request = url.into_client_request()?;
    let port = request
        .uri()
        .port_u16()
        .unwrap_or(if url.starts_with("wss") { 443 } else { 80 });
    let host = request
        .uri()
        .host()
        .unwrap_or_default()
        .trim_matches(['[', ']']);
    let addresses = (host, port).to_socket_addrs()?.collect();
    let stream = first_to_answer(addresses, |address| {
        TcpStream::connect_timeout(&address, PATIENCE)
    })?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let config = WebSocketConfig::default()
        .read_buffer_size(8192)
        .max_frame_size(Some(2 * MAX_BYTES as usize));
    let (socket, _) =
        tungstenite::client_tls_with_config(request, stream.try_clone()?, Some(config), None)?;
    stream.set_nonblocking(true)?;
    Ok((socket, stream))
}

impl Socket for NativeSocket {
    /// What does not leave at once is kept, and a fault shows when the socket is next read.
    fn send(&mut self, text: String) {
        if let Some((socket, _)) = &mut self.open {
            _ = socket.send(Message::text(text));
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let Some((socket, _)) = &mut self.open else {
            let opened = self
                .opening
                .get()
                .try_recv()
                .ok()?
                .map(|open| self.open = Some(open));
            return Some(opened.map_or_else(SocketEvent::Closed, |()| SocketEvent::Opened));
        };
        _ = socket.flush();
        loop {
            match socket.read() {
                Ok(Message::Text(text)) => return Some(SocketEvent::Text(text.as_str().into())),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    return None;
                }
                Err(error) => return Some(SocketEvent::Closed(error.to_string())),
            }
        }
    }
}

impl Drop for NativeSocket {
    /// Waits on a thread for the server to close too, or the last message might be lost.
    fn drop(&mut self) {
        if let Some((mut socket, stream)) = self.open.take() {
            std::thread::spawn(move || {
                _ = stream.set_nonblocking(false);
                _ = socket.close(None);
                std::iter::repeat_with(|| socket.read())
                    .take(1000)
                    .take_while(Result::is_ok)
                    .count()
            });
        }
    }
}
