//! One figure for every entry, and how far each stands out from the rest.

/// Among a handful of entries, one stands out from nothing, so a few zeros are imagined.
const IMAGINED: f32 = 4.0;

#[derive(Debug, Default)]
pub struct Spread {
    values: Vec<f32>,
    mean: f32,
    deviation: f32,
    most: f32,
}

impl Spread {
    pub fn new(values: Vec<f32>) -> Self {
        Self::weighing(values, std::iter::repeat(1.0))
    }

    /// Each value counts as often as `stands_for` says, which may be not at all.
    pub fn of_sample(values: Vec<f32>, stands_for: &[f32]) -> Self {
        Self::weighing(values, stands_for.iter().copied())
    }

    fn weighing(values: Vec<f32>, weights: impl Iterator<Item = f32>) -> Self {
        let (mut sum, mut squares, mut most) = (0.0, 0.0, 0.0);
        for (&value, weight) in values.iter().zip(weights) {
            sum += weight * value;
            squares += weight * value * value;
            most = if value > most { value } else { most };
        }
        let count = values.len() as f32 + IMAGINED;
        let mean = sum / count;
        Self { values, mean, deviation: (squares / count - mean * mean).max(0.0).sqrt(), most }
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn value(&self, entry: usize) -> f32 {
        self.values.get(entry).copied().unwrap_or(0.0)
    }

    /// The z-score. `noise` is added to the deviation, so that a trace is no outlier among zeros.
    pub fn z(&self, entry: usize, noise: f32) -> f32 {
        (self.value(entry) - self.mean) / (self.deviation + noise)
    }

    /// The value as a share of the greatest.
    pub fn share(&self, entry: usize) -> f32 {
        self.value(entry) / self.most.max(f32::EPSILON)
    }
}
