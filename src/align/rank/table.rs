//! The weight of every signal. `tools/fit` fits these rows to labelled cases, and prints them.

use super::signals::{self, Standing, level};
use super::{Candidate, Ranker};

/// A signal, with its weight for skills and the like, and then for lessons. A weight of exactly 0
/// leaves the signal out, also when fitting, so start a new row at 0.01 or -0.01. Fitting
/// never changes a weight's sign.
pub struct Row<F> {
    pub name: &'static str,
    pub signal: F,
    pub weights: [f32; 2],
}

pub type OrderRow = Row<fn(&Ranker, &Candidate) -> f32>;
pub type LevelRow = Row<fn(&Ranker, &Candidate, &Standing) -> f32>;

macro_rules! rows {
    ($module:ident: $($signal:ident $weights:expr,)*) => {
        &[$(Row { name: stringify!($signal), signal: $module::$signal, weights: $weights }),*]
    };
}

/// The weighted sum of these puts a task's candidates in order.
pub const ORDER: &[OrderRow] = rows! { signals:
    relevance [1.73, 0.99],
    relevance_in_long_task [-1.78, -1.10],
    relevance_in_crowd [2.49, 0.0],
    best_reason [1.07, 0.0],
    name_cover [1.08, 0.0],
    task_cover [1.23, 1.29],
    head_words [0.51, 0.0],
    lone_word [-1.62, 0.0],
    widespread_words [-1.10, 0.0],
    words_in_paths [0.96, 0.0],
    plan_topic [1.03, 0.0],
    detail_words [0.01, 0.59],
    detail_pairs [0.01, 0.19],
    head_cover [0.06, 0.25],
    work [0.38, 0.0],
    work_in_technology [0.75, 0.0],
    other_work [-1.06, 0.0],
    language [1.90, 0.0],
    framework [1.63, 0.0],
    generality [0.80, 0.0],
    rival_technology [-0.66, 0.0],
    tied_file [0.01, 0.14],
    named_paths [0.02, 0.87],
    precedent [0.57, 0.35],
    age [0.0, -0.33],
};

/// The weighted sum of these is the log-odds that a candidate is right.
pub const LEVEL: &[LevelRow] = rows! { level:
    intercept [0.51, 0.35],
    order [0.30, 1.53],
    shortfall [-0.93, 0.0],
    contenders [-1.37, -0.56],
    task_cover [0.57, 2.15],
    head_words [0.0, 0.88],
    generality [0.89, 0.0],
    work_or_language [0.73, 0.0],
    unmentioned_technology [-0.99, 0.0],
    relevance [0.12, 0.0],
    many_entries [1.16, 0.0],
    long_task [0.90, -1.86],
    mechanical_task [-0.63, 0.0],
};
