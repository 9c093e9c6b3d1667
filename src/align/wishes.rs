//! The entries that a task asks for by name, or turns down.

use super::citations;
use super::mentions::{Names, bare};

/// The entries that a task or the settings ask for, or turn down.
#[derive(Debug, Default)]
pub struct Wishes {
    pub named: Vec<usize>,
    pub refused: Vec<usize>,
    /// By a phrase in the settings.
    pub triggered: Vec<usize>,
    pub excluded: Vec<usize>,
    /// The sure first matches of the parts that the task could be split into.
    pub for_parts: Vec<usize>,
}

impl Wishes {
    /// `refusals` are the parts of `line` and `detail` that turn something down.
    pub fn of(line: &str, detail: &str, refusals: &[&str], names: &Names) -> Self {
        let mut named = names.named_in(line);
        // The advice that `pde` wrote into a plan is judged afresh.
        let cited =
            citations::find(detail, names).into_iter().filter(|citation| !citation.is_advice);
        let cited: Vec<usize> =
            cited.map(|citation| citation.entry).filter(|entry| !named.contains(entry)).collect();
        named.extend(cited);
        let words = refusals.iter().flat_map(|refusal| refusal.split_whitespace().skip(2));
        let refused = words.flat_map(|word| names.meant_by(bare(word))).collect();
        Self { named, refused, ..Self::default() }
    }
}
