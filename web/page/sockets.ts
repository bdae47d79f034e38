// Manages the game's WebSockets. Each socket's events are queued, and the game polls them every
// frame.

type SocketEvent = [kind: "opened" | "text" | "closed" | "hidden" | "shown", text: string];

interface Connection {
  socket?: WebSocket;
  events: SocketEvent[];
  /**
   * The messages to send when the page is hidden. The game cannot send them itself, because it runs
   * no frames in a hidden page.
   */
  messagesOnHide: string[];
}

const connections = new Map<number, Connection>();
let latestId = 0;

function send({ socket }: Connection, text: string): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

function handlePageHidden(connection: Connection): void {
  for (const text of connection.messagesOnHide) send(connection, text);
  connection.messagesOnHide = [];
  connection.events.push(["hidden", ""]);
}

document.addEventListener("visibilitychange", () => {
  for (const connection of connections.values()) {
    if (document.hidden) handlePageHidden(connection);
    else connection.events.push(["shown", ""]);
  }
});

/** Opens a WebSocket, and returns the id by which the game refers to it. */
export function openSocket(url: string): number {
  const connection: Connection = { events: [], messagesOnHide: [] };
  try {
    connection.socket = new WebSocket(url);
    connection.socket.onopen = () => connection.events.push(["opened", ""]);
    connection.socket.onmessage = ({ data }) => connection.events.push(["text", String(data)]);
    connection.socket.onclose = () => connection.events.push(["closed", ""]);
  } catch (error) {
    // The constructor throws if, for example, an HTTPS page opens an unencrypted ws:// socket.
    connection.events.push(["closed", String(error)]);
  }
  if (document.hidden) handlePageHidden(connection);
  latestId += 1;
  connections.set(latestId, connection);
  return latestId;
}

export function sendOnSocket(id: number, text: string): void {
  const connection = connections.get(id);
  if (connection) send(connection, text);
}

export function pollSocket(id: number): SocketEvent | undefined {
  return connections.get(id)?.events.shift();
}

export function setMessagesOnHide(id: number, messages: string[]): void {
  const connection = connections.get(id);
  if (connection) connection.messagesOnHide = messages;
}

export function closeSocket(id: number): void {
  connections.get(id)?.socket?.close();
  connections.delete(id);
}
