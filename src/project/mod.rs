//! Tracks a project in GSD's `.planning/` folder, from its first phase to a shipped milestone.
//!
//! `tree` reads the folder, by way of `roadmap` and `state`. Every command in `lifecycle` is one
//! change of `store`, made with the functions of `edit`.

mod doctor;
mod document;
mod edit;
mod folder;
mod lifecycle;
mod names;
mod providers;
mod roadmap;
mod rules;
mod sections;
mod settings;
mod state;
mod status;
mod store;
mod tasks;
mod templates;
mod tree;

pub use doctor::{DoctorReport, check, doctor, fix};
pub use lifecycle::{
    Completion, Design, NewMilestone, NewPhase, NewPlan, QuickList, Review, ReviewVerdict,
    Reviewer, SettingValue, TaskList, add_phase, add_plan, complete_milestone, done, finish_quick,
    get_setting, init, list_quick, log_design, log_review, new_milestone, new_quick,
    quick_locations, set_setting,
};
pub use providers::{FilledRole, RoleQuery, Roles, role, roles};
pub use rules::RULES;
pub use status::current_plan;
pub use tasks::{PlanLocation, SharedRecord, plan_locations, plan_named, record_id};

pub use status::{ProjectStatus, Suggestion, status};
pub use store::{ChangeReport, ChangeTarget};
pub use tree::ProjectStage;
pub use tree::documents::stop_in;
