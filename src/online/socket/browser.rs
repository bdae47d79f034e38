//! The browser's WebSocket. The web page's script owns each socket, and identifies it by a number.

use super::interface::{Socket, SocketEvent};
use crate::page;

/// Holds the number by which the web page's script knows this socket.
struct PageSocket(u32);

pub(super) fn open(url: &str) -> Box<dyn Socket> {
    Box::new(PageSocket(page::open_socket(url)))
}

impl Socket for PageSocket {
    fn send(&mut self, text: String) {
        page::send_on_socket(self.0, &text);
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let [kind, text] = page::poll_socket(self.0)?.try_into().ok()?;
        Some(match kind.as_str() {
            "opened" => SocketEvent::Opened,
            "text" => SocketEvent::Text(text),
            "hidden" => SocketEvent::Hidden,
            "shown" => SocketEvent::Shown,
            _ => SocketEvent::Closed(text),
        })
    }

    fn set_messages_on_hide(&mut self, messages: &dyn Fn() -> Vec<String>) {
        page::set_messages_on_hide(self.0, messages());
    }
}

impl Drop for PageSocket {
    fn drop(&mut self) {
        page::close_socket(self.0);
    }
}
