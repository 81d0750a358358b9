//! A lease, which lasts as long as its WebSocket.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use rea_core::Error;
use tokio::task::spawn_blocking;
use tokio::time::{timeout, timeout_at};

use crate::client::{Client, error_message};
use crate::shared::Shared;

/// How long a new connection waits for a free lease. A client may reconnect before the pool has noticed that its
/// previous connection closed.
const LEASE_WAIT: Duration = Duration::from_secs(2);
/// How long the pool waits for a client to take the final messages of a connection.
const CLOSING_WAIT: Duration = Duration::from_secs(10);
/// How many messages may wait behind the one that is being answered.
const MOST_WAITING: usize = 8;

/// What reading from the socket gave.
enum Received {
    Message(Bytes),
    /// The connection has ended. If it ended on invalid data, this has the error to send to the client.
    Closed(Option<Error>),
}

/// Waits for the next text or binary message. The library answers pings while this reads.
async fn next(socket: &mut WebSocket) -> Received {
    loop {
        match socket.recv().await {
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            Some(Ok(Message::Close(_))) | None => return Received::Closed(None),
            Some(Ok(message)) => return Received::Message(message.into_data()),
            Some(Err(cause)) => return Received::Closed(Some(Error::input(cause))),
        }
    }
}

/// Serves one connection: takes a lease, answers messages until either side is done, and closes the socket.
pub(crate) async fn serve(mut socket: WebSocket, shared: Arc<Shared>) {
    let final_error = match timeout(LEASE_WAIT, shared.leases.clone().acquire_owned()).await {
        Ok(Ok(_lease)) => converse(&mut socket, &shared).await,
        _ => {
            turn_away(&mut socket, shared.terms.size).await;
            None
        }
    };
    if let Some(message) = final_error {
        let _ = timeout(CLOSING_WAIT, socket.send(message.into())).await;
    }
    let _ = timeout(CLOSING_WAIT, socket.send(Message::Close(None))).await;
}

/// Tells a client that all `size` computers are leased.
async fn turn_away(socket: &mut WebSocket, size: usize) {
    let error = Error::input(format!("all {size} computers are leased")).cli_hint("try again later, or raise --size");
    if socket.send(error_message("CAPACITY_REACHED", &error, None).into()).await.is_ok() {
        // The socket stays open for the client's first message. If sending that failed, it would never read the error.
        let _ = timeout(CLOSING_WAIT, next(socket)).await;
    }
}

/// Answers a client's messages until the connection ends. If the pool ends it, returns the error message to send.
async fn converse(socket: &mut WebSocket, shared: &Arc<Shared>) -> Option<String> {
    let mut client = Client::new(shared.clone());
    let mut waiting = VecDeque::new();
    let patience = shared.terms.max_time;
    let gone = client.gone.clone();
    loop {
        let deadline = client.deadline();
        let message = match waiting.pop_front() {
            Some(message) => Some(message),
            None => match timeout_at(deadline.unwrap_or(Instant::now() + patience).into(), next(socket)).await {
                Ok(Received::Message(message)) => Some(message),
                Ok(Received::Closed(error)) => return error.map(|error| client.error("VALIDATION_ERROR", &error)),
                Err(_) if deadline.is_some() => None,
                Err(_) => {
                    let error = Error::input(format!("no message came for {} s", patience.as_secs()));
                    return Some(client.error("SESSION_ERROR", &error));
                }
            },
        };
        let mut work = spawn_blocking(move || {
            let reaction = react(&mut client, message);
            (client, reaction)
        });
        // The socket is read while the message is handled, so that a disconnect stops a long step early.
        let (returned_client, reaction) = loop {
            tokio::select! {
                done = &mut work => break done.ok()?,
                more = next(socket), if waiting.len() < MOST_WAITING && !gone.load(Ordering::SeqCst) => match more {
                    Received::Message(message) => waiting.push_back(message),
                    Received::Closed(_) => gone.store(true, Ordering::SeqCst),
                },
            }
        };
        client = returned_client;
        if gone.load(Ordering::SeqCst) {
            return None;
        }
        match reaction {
            Reaction::Reply(reply) => timeout(patience, socket.send(reply.into())).await.ok()?.ok()?,
            Reaction::Nothing => {}
            Reaction::Close => return None,
        }
    }
}

/// What the pool does on the socket after it has handled a message or a timeout.
enum Reaction {
    Reply(String),
    Nothing,
    Close,
}

/// Handles a client's `message`, where `None` means that the episode's deadline passed before any message came.
fn react(client: &mut Client, message: Option<Bytes>) -> Reaction {
    let Some(message) = message else {
        client.run_out_of_time();
        return Reaction::Nothing;
    };
    client.answer(&message).map_or(Reaction::Close, Reaction::Reply)
}
