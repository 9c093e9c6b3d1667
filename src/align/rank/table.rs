//! The weight of every signal. `tools/fit` fits these rows to labelled cases, and prints them.

use super::signals::{self, Standing, level};
use super::{Candidate, Ranker};

/// A signal, with its weight for skills and the like, and then for lessons. A weight of exactly 0
/// leaves the signal out, also when fitting, so start a new row at 0.01 or -0.01. Fitting
/// never changes a weight's sign.
pub struct Weighting<F> {
    pub name: &'static str,
    pub signal: F,
    pub weights: [f32; 2],
}

pub type OrderRow = Weighting<fn(&Ranker, &Candidate) -> f32>;
pub type LevelRow = Weighting<fn(&Ranker, &Candidate, &Standing) -> f32>;

macro_rules! rows {
    ($module:ident: $($signal:ident $weights:expr,)*) => {
        &[$(Weighting { name: stringify!($signal), signal: $module::$signal, weights: $weights }),*]
    };
}

/// The weighted sum of these puts a task's candidates in order.
pub const ORDER: &[OrderRow] = rows! { signals:
    relevance [1.68, 1.07],
    relevance_in_long_task [-1.84, -0.99],
    relevance_in_crowd [1.91, 0.0],
    best_reason [1.01, 0.0],
    name_cover [1.12, 0.0],
    task_cover [1.25, 0.99],
    head_words [0.70, 0.0],
    lone_word [-1.07, 0.0],
    widespread_words [-1.07, 0.0],
    words_in_paths [1.29, 0.0],
    plan_topic [1.06, 0.0],
    detail_words [0.01, 0.49],
    detail_pairs [0.01, 0.21],
    head_cover [0.10, 0.27],
    work [0.46, 0.0],
    work_in_technology [0.73, 0.0],
    other_work [-1.06, 0.0],
    language [2.02, 0.0],
    framework [1.64, 0.0],
    generality [0.86, 0.0],
    rival_technology [-0.97, 0.0],
    tied_file [0.01, 0.13],
    named_paths [0.17, 0.82],
    precedent [0.60, 0.34],
    age [0.0, -0.34],
};

/// The weighted sum of these is the log-odds that a candidate is right.
pub const LEVEL: &[LevelRow] = rows! { level:
    intercept [0.30, 0.32],
    order [0.36, 1.15],
    shortfall [-0.90, 0.0],
    contenders [-1.35, -0.20],
    task_cover [0.57, 1.53],
    head_words [0.0, 0.39],
    generality [0.85, 0.0],
    work_or_language [0.66, 0.0],
    unmentioned_technology [-1.04, 0.0],
    relevance [0.01, 0.0],
    many_entries [1.14, 0.0],
    long_task [0.44, -1.29],
    mechanical_task [-0.57, 0.0],
};
