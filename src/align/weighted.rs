//! A few items, each with a weight.

/// It is a list, since it holds a handful and their order must not depend on a hash.
#[derive(Debug, Clone)]
pub struct Weighted<T>(Vec<(T, f32)>);

impl<T> Default for Weighted<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Weighted<T> {
    pub fn iter(&self) -> impl Iterator<Item = (T, f32)> {
        self.0.iter().copied()
    }

    pub fn get(&self, item: T) -> f32 {
        self.iter().find(|&(known, _)| known == item).map_or(0.0, |(_, weight)| weight)
    }

    pub fn set(&mut self, item: T, weight: f32) {
        match self.0.iter_mut().find(|(known, _)| *known == item) {
            Some((_, known)) => *known = weight,
            None if weight > 0.0 => self.0.push((item, weight)),
            None => {}
        }
    }

    pub fn add(&mut self, item: T, weight: f32) {
        self.set(item, self.get(item) + weight);
    }

    /// Keeps the greater weight.
    pub fn raise(&mut self, item: T, weight: f32) {
        self.set(item, self.get(item).max(weight));
    }
}
