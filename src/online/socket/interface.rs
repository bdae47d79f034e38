//! Defines the WebSocket interface. The desktop build, the browser build and the tests each implement it.

/// Something that has happened to a [`Socket`].
pub enum SocketEvent {
    Opened,
    /// A message has arrived from the server.
    Text(String),
    /// The socket has closed. The text describes the cause, and is empty if the cause is unknown.
    Closed(String),
    /// The browser tab has been hidden, and has sent the messages from [`Socket::set_messages_on_hide`].
    Hidden,
    /// The browser tab is visible again.
    Shown,
}

/// A WebSocket whose methods never block. Dropping the socket closes the connection.
pub trait Socket: Send + Sync {
    fn send(&mut self, text: String);

    /// Returns the next event, or `None` if no event is waiting.
    fn poll(&mut self) -> Option<SocketEvent>;

    /// Sets the messages that the browser sends if the tab is hidden before the next frame. They
    /// must be prepared in advance, because a hidden tab runs no frames.
    fn set_messages_on_hide(&mut self, _messages: &dyn Fn() -> Vec<String>) {}
}
