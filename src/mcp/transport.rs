//! One JSON-RPC message a line on stdin and stdout.
//!
//! rmcp's own transport leaves a client waiting after a malformed request, and drops the replies
//! that are still due a few seconds after stdin closes. This one answers every request.

use std::collections::HashSet;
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

pub struct Stdio {
    lines: mpsc::Receiver<Vec<u8>>,
    /// Tool calls that are not yet answered.
    due: HashSet<RequestId>,
    write_failure: Arc<OnceLock<Error>>,
}

impl Stdio {
    /// Also gives the place where a failure to write will be left.
    pub fn open() -> io::Result<(Self, Arc<OnceLock<Error>>)> {
        let (sender, lines) = mpsc::channel(1);
        std::thread::Builder::new().spawn(move || read_lines(&sender))?;
        let write_failure = Arc::new(OnceLock::new());
        Ok((
            Self { lines, due: HashSet::new(), write_failure: write_failure.clone() },
            write_failure,
        ))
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

    /// The request or notification in `line`. Anything else that expects an answer gets an error.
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
        let value: Value = match serde_json::from_slice(line) {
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
            // Neither a notification nor a response is ever answered.
            _ if (has("method") && !has("id")) || has("result") || has("error") => {}
            _ => self.refuse(&value["id"], ErrorCode::INVALID_REQUEST, "not a JSON-RPC request"),
        }
        None
    }

    fn track(&mut self, message: &ClientJsonRpcMessage) {
        match message {
            JsonRpcMessage::Request(call) => {
                if matches!(call.request, ClientRequest::CallToolRequest(_)) {
                    self.due.insert(call.id.clone());
                }
            }
            JsonRpcMessage::Notification(notice) => {
                if let ClientNotification::CancelledNotification(cancel) = &notice.notification {
                    self.due.retain(|id| Some(id) != cancel.params.request_id.as_ref());
                }
            }
            _ => {}
        }
    }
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
            _ => None,
        };
        if let Some(id) = answered {
            self.due.remove(id);
        }
        std::future::ready(self.write(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        while self.write_failure.get().is_none() {
            let Some(line) = self.lines.recv().await else {
                // rmcp drops this future to send a reply, and then asks again.
                return if self.due.is_empty() { None } else { std::future::pending().await };
            };
            if let Some(message) = self.parse(&line) {
                self.track(&message);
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
