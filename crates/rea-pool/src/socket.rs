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
use crate::pool::Shared;

/// A client that has just closed one connection may open the next before the first is seen to have gone.
const LEASE_WAIT: Duration = Duration::from_secs(2);
/// How long a client has to read the reason why it is turned away.
const LAST_WORD: Duration = Duration::from_secs(10);
/// How many messages may wait behind the one that is being answered.
const MOST_WAITING: usize = 8;

/// The next message with anything in it. Reading also answers pings. The error has any reason to give the client.
async fn next(socket: &mut WebSocket) -> Result<Bytes, Option<String>> {
    loop {
        match socket.recv().await {
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            Some(Ok(Message::Close(_))) | None => return Err(None),
            Some(Ok(message)) => return Ok(message.into_data()),
            Some(Err(cause)) => return Err(Some(error_message("VALIDATION_ERROR", &Error::input(cause)))),
        }
    }
}

pub(crate) async fn serve(mut socket: WebSocket, shared: Arc<Shared>) {
    let last_word = match timeout(LEASE_WAIT, shared.leases.clone().acquire_owned()).await {
        Ok(Ok(_lease)) => converse(&mut socket, &shared).await,
        _ => {
            let full = Error::input(format!("all {} computers are leased", shared.terms.size))
                .cli_hint("try again later, or raise --size");
            // A client that finds the connection closed as it sends its reset would never read this.
            if socket.send(error_message("CAPACITY_REACHED", &full).into()).await.is_ok() {
                drop(timeout(LAST_WORD, next(&mut socket)).await);
            }
            None
        }
    };
    for message in last_word.map(Message::from).into_iter().chain([Message::Close(None)]) {
        drop(timeout(LAST_WORD, socket.send(message)).await);
    }
}

/// Returns why the pool ends the connection, if it is not the client that does.
async fn converse(socket: &mut WebSocket, shared: &Arc<Shared>) -> Option<String> {
    let (mut client, mut waiting, patience) = (Client::new(shared.clone()), VecDeque::new(), shared.terms.max_time);
    let gone = client.gone.clone();
    loop {
        let deadline = client.deadline();
        let message = match waiting.pop_front() {
            Some(message) => Some(message),
            None => match timeout_at(deadline.unwrap_or(Instant::now() + patience).into(), next(socket)).await {
                Ok(Ok(message)) => Some(message),
                Ok(Err(why)) => return why,
                Err(_) if deadline.is_some() => None,
                Err(_) => {
                    return Some(error_message(
                        "SESSION_ERROR",
                        &Error::input(format!("no message came for {} s", patience.as_secs())),
                    ));
                }
            },
        };
        let mut work = spawn_blocking(move || {
            let reply = match message {
                Some(message) => client.answer(&message).map(Some),
                None => (client.run_out_of_time(), Some(None)).1,
            };
            (client, reply)
        });
        let (back, reply) = loop {
            tokio::select! {
                done = &mut work => break done.ok()?,
                more = next(socket), if waiting.len() < MOST_WAITING && !gone.load(Ordering::SeqCst) => match more {
                    Ok(message) => waiting.push_back(message),
                    Err(_) => gone.store(true, Ordering::SeqCst),
                },
            }
        };
        client = back;
        if let Some(reply) = reply.filter(|_| !gone.load(Ordering::SeqCst))? {
            timeout(patience, socket.send(reply.into())).await.ok()?.ok()?;
        }
    }
}
