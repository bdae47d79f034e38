//! The desktop's WebSocket. A background thread connects, and then hands the socket to the game in non-blocking mode.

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

use super::{
    interface::{Socket, SocketEvent},
    race::first_to_answer,
};
use crate::replay::MAX_BYTES;

/// The time limit for connecting, and for each read while the socket is in blocking mode.
const TIMEOUT: Duration = Duration::from_secs(5);
const READ_BUFFER_BYTES: usize = 8192;
/// The most messages that are read and discarded while waiting for the server to close the socket.
const MAX_MESSAGES_WHILE_CLOSING: usize = 1000;

struct OpenSocket {
    websocket: WebSocket<MaybeTlsStream<TcpStream>>,
    /// A second handle to the WebSocket's stream, which is used to switch blocking on and off.
    stream: TcpStream,
}

struct NativeSocket {
    /// Receives the socket, or the cause of the failure, from the thread that connects.
    connecting: SyncCell<Receiver<Result<OpenSocket, String>>>,
    open: Option<OpenSocket>,
}

pub(super) fn open(url: &str) -> Box<dyn Socket> {
    let url = url.to_owned();
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let outcome = connect(&url).map_err(|error| error.to_string());
        _ = sender.send(outcome);
    });
    Box::new(NativeSocket {
        connecting: SyncCell::new(receiver),
        open: None,
    })
}

/// Opens a WebSocket, and blocks until it is open. Redirects are not followed, because a redirect could send the
/// player's token to another server.
fn connect(url: &str) -> Result<OpenSocket, Box<dyn Error>> {
    let request = url.into_client_request()?;
    let default_port = if url.starts_with("wss") { 443 } else { 80 };
    let port = request.uri().port_u16().unwrap_or(default_port);
    let host = request
        .uri()
        .host()
        .unwrap_or_default()
        .trim_matches(['[', ']']);
    let addresses = (host, port).to_socket_addrs()?.collect();
    let stream = first_to_answer(addresses, |address| {
        TcpStream::connect_timeout(&address, TIMEOUT)
    })?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(2 * MAX_BYTES as usize));
    let (websocket, _) =
        tungstenite::client_tls_with_config(request, stream.try_clone()?, Some(config), None)?;
    stream.set_nonblocking(true)?;
    Ok(OpenSocket { websocket, stream })
}

impl NativeSocket {
    /// Checks the background thread that opens the connection. Returns an event once that thread has succeeded or
    /// failed.
    fn poll_connecting(&mut self) -> Option<SocketEvent> {
        match self.connecting.get().try_recv().ok()? {
            Ok(open) => {
                self.open = Some(open);
                Some(SocketEvent::Opened)
            }
            Err(cause) => Some(SocketEvent::Closed(cause)),
        }
    }
}

impl Socket for NativeSocket {
    /// Sends the text, or buffers it for the next poll. Errors are ignored here, because the next read reports them.
    fn send(&mut self, text: String) {
        if let Some(open) = &mut self.open {
            _ = open.websocket.send(Message::text(text));
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let Some(open) = &mut self.open else {
            return self.poll_connecting();
        };
        _ = open.websocket.flush();
        loop {
            match open.websocket.read() {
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
    /// Closes the socket on a background thread, so that the game does not wait.
    fn drop(&mut self) {
        if let Some(open) = self.open.take() {
            std::thread::spawn(move || open.close());
        }
    }
}

impl OpenSocket {
    /// Closes the socket, and waits for the server to close its end too. Without that wait, the client's last message
    /// could be lost.
    fn close(mut self) {
        _ = self.stream.set_nonblocking(false);
        _ = self.websocket.close(None);
        for _ in 0..MAX_MESSAGES_WHILE_CLOSING {
            let message = self.websocket.read();
            if message.is_err() {
                break;
            }
        }
    }
}
