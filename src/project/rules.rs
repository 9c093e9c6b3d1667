//! The rules about a `.planning/` folder. An error is only what is certainly broken.

use crate::diagnostic::rule_table;

rule_table! {
    CONFLICT "project-conflict" Error "The roadmap or the state holds merge conflict markers";
    CONFIG "project-config" Error "config.json is not a JSON object";
    PLAN_CYCLE "project-plan-cycle" Error "Plans wait for each other";
    UNREADABLE "project-unreadable" Warning "A planning file cannot be read";
    MISSING_FILE "project-missing-file" Warning "ROADMAP.md or STATE.md is missing";
    INTERRUPTED "project-interrupted" Warning "A change to several files was cut off";
    ROADMAP "project-roadmap" Warning "A part of the roadmap is not understood, or is ambiguous";
    UNLISTED "project-unlisted-work" Warning "Open work lies outside the roadmap's open phases";
    NO_SUMMARY "project-tick-without-summary" Warning "A plan is ticked but has no summary";
    NO_TICK "project-summary-without-tick" Warning "A plan has a summary but is not ticked";
    PHASE_TICK "project-phase-tick" Warning "A phase's tick disagrees with its plans";
    HALTED "project-halted-plan" Warning "A plan's summary says that it is halted or blocked";
    VERIFICATION "project-verification" Warning "A phase's verification report has not passed";
    STALE_STATE "project-stale-state" Warning "STATE.md disagrees with the roadmap and the files";
    DEPENDENCY "project-plan-dependency" Warning "A plan depends on an unknown plan, or has the wrong wave";
    FOLDER "project-phase-folder" Warning "GSD will miscount or miss a phase's folder";
    PROVIDER "project-provider" Warning "A provider is unknown, or lacks a role's skill";
    EMPTY_DESIGN "project-empty-design" Note "Work has begun, but its DESIGN.md records no decision";
    NO_DECISION "project-no-decision" Note "A summary records no decision";
}
