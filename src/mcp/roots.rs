//! The folder for the calls that name none.
//!
//! Some clients start a server in the home folder, whatever project is open. The client's first
//! root then says which that is.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::service::RequestContext;
use tokio::sync::Mutex;

/// A client that offers roots and never answers delays one call by this much.
const PATIENCE: Duration = Duration::from_secs(2);

pub enum DefaultFolder {
    Fixed(PathBuf),
    /// The client's answer, once it has been asked.
    FromRoots(Mutex<Option<PathBuf>>),
}

impl DefaultFolder {
    pub fn new(chosen: Option<PathBuf>) -> Self {
        let here = Path::new(".").canonicalize().ok();
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let is_no_project = here == home || here.is_some_and(|here| here.parent().is_none());
        match chosen {
            None if is_no_project => Self::FromRoots(Mutex::default()),
            chosen => Self::Fixed(chosen.unwrap_or_else(|| ".".into())),
        }
    }

    pub async fn get(&self, context: &RequestContext<RoleServer>) -> PathBuf {
        let mut known = match self {
            Self::Fixed(folder) => return folder.clone(),
            Self::FromRoots(known) => known.lock().await,
        };
        if known.is_none() {
            *known = first_root(context).await;
        }
        known.get_or_insert_with(|| ".".into()).clone()
    }

    /// The next call asks again.
    pub async fn forget(&self) {
        if let Self::FromRoots(known) = self {
            *known.lock().await = None;
        }
    }
}

#[expect(deprecated, reason = "the newest protocol drops roots, but today's editors send them")]
async fn first_root(context: &RequestContext<RoleServer>) -> Option<PathBuf> {
    context.client_capabilities()?.roots?;
    let listed = tokio::time::timeout(PATIENCE, context.peer.list_roots()).await.ok()?.ok()?;
    listed.roots.iter().filter_map(|root| path_of(&root.uri)).find(|path| path.is_dir())
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let path = uri.strip_prefix("file://")?.trim_start_matches("localhost");
    let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
    // On Windows the drive's letter follows the slash.
    Some(path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&*path).into())
}
