//! Whether an entry is for the technology that a task is in.

use super::lexicon::Topic;

/// Technologies that something is known to use, with all that they imply.
#[derive(Debug, Clone, Default)]
pub struct Technologies(Vec<Topic>);

/// How the technologies in an entry's name suit a task. Better is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The task, or else its plan or project, is in a rival technology.
    Rival(Topic),
    /// Nothing shows that the task is in this one.
    Unmentioned(Topic),
    Fits,
}

impl Technologies {
    /// Adds `technology`, and returns all that it implies.
    pub fn insert(&mut self, technology: Topic) -> Vec<Topic> {
        let lineage = lineage(technology);
        self.0.extend(lineage.iter().filter(|new| !self.0.contains(new)).collect::<Vec<_>>());
        lineage[1..].to_vec()
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|&technology| drop(self.insert(technology)));
    }

    pub fn languages(&self) -> impl Iterator<Item = Topic> {
        self.0.iter().copied().filter(|technology| technology.family() == "language")
    }

    fn contains(&self, technology: Topic) -> bool {
        self.0.contains(&technology)
    }

    /// Whether it holds another of the family of `technology`, or of what that implies.
    fn is_against(&self, technology: Topic) -> bool {
        let family = technology.family();
        let is_rival = |&own: &Topic| own.family() == family && !implies(technology, own);
        (!family.is_empty() && !self.contains(technology) && self.0.iter().any(is_rival))
            || technology.broader().any(|above| self.is_against(above))
    }

    /// How `technology` suits a task that uses these, in a plan and project that use `around`.
    pub fn fit(&self, technology: Topic, around: &Self) -> Fit {
        for known in [self, around] {
            if known.contains(technology) {
                return Fit::Fits;
            }
            if known.is_against(technology) {
                return Fit::Rival(technology);
            }
        }
        Fit::Unmentioned(technology)
    }
}

/// Ranking asks this for every entry, so it builds no [`lineage`].
fn implies(technology: Topic, other: Topic) -> bool {
    technology.broader().any(|above| above == other || implies(above, other))
}

/// `technology`, then all that it implies.
fn lineage(technology: Topic) -> Vec<Topic> {
    let mut lineage = Vec::with_capacity(8);
    lineage.push(technology);
    let mut next = 0;
    while let Some(&current) = lineage.get(next) {
        for above in current.broader() {
            if !lineage.contains(&above) {
                lineage.push(above);
            }
        }
        next += 1;
    }
    lineage
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules above would never end.
    #[test]
    fn no_technology_implies_itself() {
        for topic in Topic::technologies() {
            assert!(
                topic.broader().all(|above| !lineage(above).contains(&topic)),
                "{}",
                topic.label()
            );
        }
    }
}
