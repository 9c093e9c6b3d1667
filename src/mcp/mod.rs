//! The MCP server: the operations as tools over stdio.

mod prompt;
mod resources;
mod roots;
mod server;
mod tools;
mod transport;

use std::path::PathBuf;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

pub use tools::ToolSet;

use crate::error::{Error, Result};

/// Serves until stdin closes. `workdir` is for the calls that name none.
pub fn serve(workdir: Option<PathBuf>, tools: ToolSet) -> Result<()> {
    let failed = |cause: &dyn std::fmt::Display| Error::new(format!("cannot serve: {cause}"));
    // Calls take milliseconds and run in turn, so one thread is enough.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let (stdio, write_failure) = transport::Stdio::open().map_err(|cause| failed(&cause))?;
    let served = runtime.map_err(|cause| failed(&cause))?.block_on(async {
        match (server::Server { workdir: roots::DefaultFolder::new(workdir), tools })
            .serve(stdio)
            .await
        {
            Ok(running) => running.waiting().await.map(drop).map_err(|cause| failed(&cause)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(failed(&cause)),
        }
    });
    write_failure.get().map_or(served, |error| Err(error.clone()))
}
