//! Recording a lesson.

use crate::config::Workspace;
use crate::error::Result;
use crate::learn::{self, Lesson, Recorded};

pub fn learn(workspace: &Workspace, lesson: Lesson) -> Result<Recorded> {
    learn::record(workspace, &lesson)
}
