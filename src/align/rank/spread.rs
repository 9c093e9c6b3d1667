//! One figure for every entry, and how far each stands out from the rest.

#[derive(Debug, Default)]
pub struct Spread {
    values: Vec<f32>,
    mean: f32,
    deviation: f32,
    most: f32,
}

impl Spread {
    pub fn new(values: Vec<f32>) -> Self {
        // Among a handful of entries, one stands out from nothing, so a few zeros are imagined.
        const IMAGINED: f32 = 4.0;
        let count = values.len() as f32 + IMAGINED;
        let mean = values.iter().sum::<f32>() / count;
        let square = values.iter().map(|value| value * value).sum::<f32>() / count;
        let most = values.iter().copied().fold(0.0, f32::max);
        Self { values, mean, deviation: (square - mean * mean).max(0.0).sqrt(), most }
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

    /// The `count` entries with the greatest values above zero, in no order.
    pub fn best(&self, count: usize) -> impl Iterator<Item = usize> {
        let mut above: Vec<usize> =
            (0..self.values.len()).filter(|&at| self.values[at] > 0.0).collect();
        if above.len() > count {
            above.select_nth_unstable_by(count, |&a, &b| {
                self.values[b].total_cmp(&self.values[a]).then(a.cmp(&b))
            });
            above.truncate(count);
        }
        above.into_iter()
    }
}
