//! The technologies that a task is in, and whether an entry is for one of them.

use super::lexicon::Topic;
use super::weighted::Weighted;

/// The evidence at which a technology counts as shown.
const SHOWN: f32 = 0.3;
/// With less than this share of a rival's evidence, a technology is only mentioned in passing.
const OUTWEIGHED: f32 = 0.4;
/// The evidence for full certainty. Some language is always in use, so less will do for one.
const CERTAIN: f32 = 2.5;
const CERTAIN_LANGUAGE: f32 = 0.8;

/// Families of a company's products. An entry for one is no use to those who use another, or none.
const VENDORS: [&str; 13] = [
    "cloud",
    "hosting",
    "hosted-backend",
    "payments",
    "identity",
    "warehouse",
    "vector-store",
    "search",
    "monitoring",
    "cms",
    "shop",
    "tracker",
    "chat",
];

/// The evidence for each technology that something uses, and for all that those imply.
#[derive(Debug, Clone, Default)]
pub struct Technologies(Weighted<Topic>);

/// How the technologies in an entry's name suit a task. Better is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The task is in a rival technology.
    Rival(Topic),
    /// Nothing shows that the task is in this one.
    Unmentioned(Topic),
    Fits,
}

pub fn is_language(technology: Topic) -> bool {
    matches!(technology.family(), "language" | "contract-language" | "shell")
}

pub fn is_vendor(technology: Topic) -> bool {
    VENDORS.contains(&technology.family())
}

impl Technologies {
    pub fn add(&mut self, technology: Topic, evidence: f32) {
        self.0.add(technology, evidence);
        implied_by(technology).into_iter().for_each(|above| self.0.add(above, evidence));
    }

    /// As [`Self::add`], where saying it again is no more evidence.
    pub fn raise(&mut self, technology: Topic, evidence: f32) {
        self.0.raise(technology, evidence);
        implied_by(technology).into_iter().for_each(|above| self.0.raise(above, evidence));
    }

    pub fn extend(&mut self, other: &Self, share: f32) {
        other.0.iter().for_each(|(technology, evidence)| self.0.add(technology, share * evidence));
    }

    /// From counts to shares between 0 and 1. Each is measured against its strongest rival.
    pub fn shares(&self) -> Self {
        let mut shares = Weighted::default();
        for (technology, count) in self.0.iter() {
            let most = count.max(self.strongest_rival(technology));
            shares.set(technology, count / (most + 0.3));
        }
        Self(shares)
    }

    /// From 0 to 1: how sure it is that the task is in `technology`.
    pub fn certainty(&self, technology: Topic) -> f32 {
        let evidence = self.0.get(technology);
        if evidence == 0.0 {
            return 0.0;
        }
        // A shell script is not in the plan's language, so all languages share one scale.
        let most = if is_language(technology) {
            let languages = self.0.iter().filter(|&(other, _)| is_language(other));
            languages.map(|(_, evidence)| evidence).fold(CERTAIN_LANGUAGE, f32::max)
        } else {
            self.strongest_rival(technology).max(CERTAIN)
        };
        (evidence / most).min(1.0)
    }

    /// The languages that the task is likely in.
    pub fn languages(&self) -> impl Iterator<Item = Topic> {
        let all = self.0.iter().map(|(technology, _)| technology);
        all.filter(|&technology| is_language(technology) && self.certainty(technology) > OUTWEIGHED)
    }

    pub fn fit(&self, technology: Topic) -> Fit {
        if self.is_against(technology) {
            Fit::Rival(technology)
        } else if self.0.get(technology) >= SHOWN {
            Fit::Fits
        } else {
            Fit::Unmentioned(technology)
        }
    }

    /// Whether a rival outweighs `technology`, or something that it implies.
    fn is_against(&self, technology: Topic) -> bool {
        let (own, rival) = (self.0.get(technology), self.strongest_rival(technology));
        (rival >= SHOWN && own < OUTWEIGHED * rival)
            || (own < SHOWN && technology.broader().any(|above| self.is_against(above)))
    }

    fn strongest_rival(&self, technology: Topic) -> f32 {
        let family = technology.family();
        let is_rival = |&(other, _): &(Topic, f32)| {
            other != technology && other.family() == family && !implies(technology, other)
        };
        self.0.iter().filter(is_rival).map(|(_, evidence)| evidence).fold(0.0, f32::max)
    }
}

fn implies(technology: Topic, other: Topic) -> bool {
    technology.broader().any(|above| above == other || implies(above, other))
}

/// All that `technology` implies, nearest first: Next.js implies React and JavaScript.
pub fn implied_by(technology: Topic) -> Vec<Topic> {
    let mut implied: Vec<Topic> = technology.broader().collect();
    let mut next = 0;
    while let Some(&current) = implied.get(next) {
        for above in current.broader() {
            if !implied.contains(&above) {
                implied.push(above);
            }
        }
        next += 1;
    }
    implied
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules above would never end.
    #[test]
    fn no_technology_implies_itself() {
        for topic in Topic::technologies() {
            assert!(!implied_by(topic).contains(&topic), "{}", topic.label());
        }
    }
}
