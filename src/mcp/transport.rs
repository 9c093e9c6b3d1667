//! One JSON-RPC message a line on stdin and stdout.
//!
//! rmcp's own transport leaves a client waiting after a malformed request, and drops the replies
//! that are still due a few seconds after stdin closes. This one answers every request. It also
//! holds each tool call back until the one before is answered, so that a call can be cancelled while
//! it waits.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, OnceLock};

use rmcp::RoleServer;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, ErrorCode, JsonRpcMessage, RequestId,
    ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::error::Error;
use crate::limits;

/// Room for the largest input with every byte escaped, so that the tool refuses what is over it.
const LONGEST_LINE: usize = 8 * limits::INPUT_BYTES;
/// How far the server reads ahead of the running call, in lines and in calls.
const READ_AHEAD: usize = 32;

pub struct Stdio {
    lines: mpsc::Receiver<Vec<u8>>,
    waiting: VecDeque<(RequestId, ClientJsonRpcMessage)>,
    running: Option<RequestId>,
    has_asked: bool,
    write_failure: Arc<OnceLock<Error>>,
}

impl Stdio {
    /// Also returns the cell that will hold a failure to write.
    pub fn open() -> io::Result<(Self, Arc<OnceLock<Error>>)> {
        let (sender, lines) = mpsc::channel(READ_AHEAD);
        std::thread::Builder::new().spawn(move || read_lines(&sender))?;
        let failure = Arc::new(OnceLock::new());
        let (waiting, write_failure) = (VecDeque::new(), failure.clone());
        Ok((Self { lines, waiting, running: None, has_asked: false, write_failure }, failure))
    }

    fn write(&self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut stdout = io::stdout().lock();
        stdout.write_all(&line).and_then(|()| stdout.flush()).inspect_err(|cause| {
            self.write_failure.get_or_init(|| Error::output(cause));
        })
    }

    fn refuse(&self, id: &Value, code: ErrorCode, message: &str) {
        let error = json!({"code": code, "message": message});
        let _ = self.write(&json!({"jsonrpc": "2.0", "id": id, "error": error}));
    }

    /// The message in `line`. Anything else that expects an answer gets an error.
    fn parse(&self, line: &[u8]) -> Option<ClientJsonRpcMessage> {
        if line.len() > LONGEST_LINE {
            let cause = "the message is over the limit of 64 MiB";
            self.refuse(&Value::Null, ErrorCode::INVALID_REQUEST, cause);
            return None;
        }
        if let Err(error) = limits::check_values(line) {
            self.refuse(&Value::Null, ErrorCode::INVALID_REQUEST, &error.message);
            return None;
        }
        let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii();
        let value: Value =
            match serde_json::from_slice(line).or_else(|_| serde_json::from_str(&mended(line))) {
                Ok(value) => value,
                Err(_) if line.is_empty() => return None,
                Err(cause) => {
                    self.refuse(
                        &Value::Null,
                        ErrorCode::PARSE_ERROR,
                        &format!("invalid JSON: {cause}"),
                    );
                    return None;
                }
            };
        let has = |key| value.get(key).is_some();
        match ClientJsonRpcMessage::deserialize(&value) {
            Ok(request @ JsonRpcMessage::Request(_)) => return Some(request),
            Ok(notice @ JsonRpcMessage::Notification(_)) if !has("id") => return Some(notice),
            // rmcp takes a response for a broken handshake until the server has asked something.
            Ok(response @ (JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_)))
                if self.has_asked =>
            {
                return Some(response);
            }
            // Neither a notification nor a response is ever answered.
            _ if (has("method") && !has("id")) || has("result") || has("error") => {}
            _ => self.refuse(&value["id"], ErrorCode::INVALID_REQUEST, "not a JSON-RPC request"),
        }
        None
    }

    /// Queues a tool call, or applies its cancellation. Returns any other message.
    fn admit(&mut self, message: ClientJsonRpcMessage) -> Option<ClientJsonRpcMessage> {
        match &message {
            JsonRpcMessage::Request(call)
                if matches!(call.request, ClientRequest::CallToolRequest(_)) =>
            {
                let id = call.id.clone();
                self.waiting.push_back((id, message));
                None
            }
            JsonRpcMessage::Notification(notice) => {
                let ClientNotification::CancelledNotification(cancel) = &notice.notification else {
                    return Some(message);
                };
                let cancelled = &cancel.params.request_id;
                let before = self.waiting.len();
                self.waiting.retain(|(id, _)| Some(id) != cancelled.as_ref());
                // A call that has started may have written, so its reply is still sent.
                let is_call = self.waiting.len() < before || *cancelled == self.running;
                (!is_call).then_some(message)
            }
            _ => Some(message),
        }
    }
}

/// `line` with U+FFFD for each half of a character. JavaScript leaves one where it cuts a string
/// inside an emoji.
fn mended(line: &[u8]) -> String {
    let escapes = regex::regex!(
        r"\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|(\\u[dD][89a-fA-F][[:xdigit:]]{2})"
    );
    let line = String::from_utf8_lossy(line);
    let mend = |found: &regex::Captures| match found.get(1) {
        Some(_) => "\u{fffd}".to_owned(),
        None => found[0].to_owned(),
    };
    escapes.replace_all(&line, mend).into_owned()
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            JsonRpcMessage::Request(_) => {
                self.has_asked = true;
                None
            }
            JsonRpcMessage::Notification(_) => None,
        };
        self.running.take_if(|running| Some(&*running) == answered);
        std::future::ready(self.write(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        while self.write_failure.get().is_none() {
            // What has been read goes first, since it may cancel a waiting call.
            let has_room = self.waiting.len() < READ_AHEAD;
            let mut line = if has_room { self.lines.try_recv().ok() } else { None };
            if line.is_none()
                && self.running.is_none()
                && let Some((id, call)) = self.waiting.pop_front()
            {
                self.running = Some(id);
                return Some(call);
            }
            if line.is_none() && has_room {
                line = self.lines.recv().await;
            }
            let Some(line) = line else {
                // rmcp drops this future to send a reply, and then asks again.
                return if self.running.is_none() { None } else { std::future::pending().await };
            };
            if let Some(message) = self.parse(&line).and_then(|message| self.admit(message)) {
                return Some(message);
            }
        }
        None
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Of a line that is too long, only enough is kept to show that it is.
fn read_lines(sender: &mpsc::Sender<Vec<u8>>) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let length = stdin.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        if length > LONGEST_LINE && !line.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
        }
        if length == 0 || sender.blocking_send(line).is_err() {
            return Ok(());
        }
    }
}
