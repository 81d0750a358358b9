//! One HTTP/1.0 request over a Unix socket, to the server in `templates/host/host_routes.py`.
//!
//! That server closes the connection after each reply, so a reply's body is everything after its head.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use httparse::{EMPTY_HEADER, Response, Status};

/// The most headers that a reply may have. The server sends four.
const MOST_HEADERS: usize = 32;

/// Sends a GET of `path`, or a POST if there is a `body`, and returns the body of the reply. It is an error if the
/// status is not 200, or if the server is silent for longer than `timeout`.
pub(crate) fn request(socket: &Path, path: &str, body: Option<&[u8]>, timeout: Duration) -> io::Result<Vec<u8>> {
    let method = if body.is_some() { "POST" } else { "GET" };
    let body = body.unwrap_or_default();
    let mut stream = UnixStream::connect(socket)?;
    stream.set_read_timeout(Some(timeout))?;
    write!(stream, "{method} {path} HTTP/1.0\r\nContent-Length: {}\r\n\r\n", body.len())?;
    stream.write_all(body)?;

    let mut reply = Vec::new();
    stream.read_to_end(&mut reply)?;
    let mut headers = [EMPTY_HEADER; MOST_HEADERS];
    let mut head = Response::new(&mut headers);
    let (Ok(Status::Complete(head_length)), Some(200)) = (head.parse(&reply), head.code) else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    // The head is removed in place, because a reply can be hundreds of megabytes.
    reply.drain(..head_length);
    Ok(reply)
}

#[cfg(test)]
mod tests {
    use std::os::unix::net::UnixListener;

    use rea_core::PrivateFolder;

    use super::*;

    /// Posts to a server that checks the request and then sends `reply`. With no `reply`, the server stays silent.
    fn post(reply: Option<&str>, timeout: Duration) -> io::Result<Vec<u8>> {
        let folder = PrivateFolder::new("http").unwrap();
        let socket = folder.at("server.sock");
        let listener = UnixListener::bind(&socket).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let (mut stream, _) = listener.accept().unwrap();
                let expected = b"POST /route HTTP/1.0\r\nContent-Length: 2\r\n\r\n{}";
                let mut received = vec![0; expected.len()];
                stream.read_exact(&mut received).unwrap();
                assert_eq!(received, expected);
                match reply {
                    Some(reply) => stream.write_all(reply.as_bytes()).unwrap(),
                    None => assert_eq!(stream.read(&mut [0]).unwrap(), 0),
                }
            });
            request(&socket, "/route", Some(b"{}"), timeout)
        })
    }

    #[test]
    fn only_a_whole_head_with_status_200_gives_a_body() {
        let answered = |reply| post(Some(reply), Duration::from_secs(60));
        assert_eq!(answered("HTTP/1.0 200 OK\r\nServer: test\r\n\r\na\r\n\r\nb").unwrap(), b"a\r\n\r\nb");
        for reply in ["HTTP/1.0 404 Not Found\r\n\r\nnull", "HTTP/1.0 200 OK\r\nServer", "not HTTP", ""] {
            assert_eq!(answered(reply).unwrap_err().kind(), io::ErrorKind::InvalidData);
        }
    }

    #[test]
    fn a_silent_server_times_out() {
        assert_eq!(post(None, Duration::from_millis(50)).unwrap_err().kind(), io::ErrorKind::WouldBlock);
    }
}
