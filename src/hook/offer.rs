//! Which entries may be named unasked at all.

use crate::config::Workspace;
use crate::surface::{Entry, Origin};

pub fn may_offer(workspace: &Workspace, entry: &Entry) -> bool {
    (entry.origin != Origin::Builtin || workspace.config.defaults.builtin)
        && !entry.is_for_people_only()
}

/// `NAME`, if `entry` is our own skill `pde-NAME`.
pub fn own_name(entry: &Entry) -> Option<&str> {
    entry.name.strip_prefix("pde-")
}
