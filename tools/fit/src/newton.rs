//! Softmax regression with a ridge penalty, by Newton's method. Logistic regression is the case of
//! two choices, one of which has no signals.

const MOST_STEPS: usize = 25;
/// A ridge that holds a weight at 0.
const PINNED: f64 = 1e9;
const CONVERGED: f64 = 1e-4;
/// Among many, a choice this unlikely adds nothing to the curvature, and most are.
const NEGLIGIBLE: f64 = 1e-3;

/// Choices that compete, each with its signals and its share of being right. The shares add up to 1.
pub struct Contest {
    pub weight: f64,
    pub choices: Vec<(Vec<f64>, f64)>,
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// A signal that is 0 in every contest keeps its weight from `start`. No weight changes its sign,
/// which says what the signal is meant to do: with few cases, a flipped sign is most often chance.
/// `is_free` tells the rows that may.
pub fn fit(
    contests: &[Contest],
    start: &[f64],
    ridge: f64,
    is_free: impl Fn(usize) -> bool,
) -> Vec<f64> {
    let choices = || contests.iter().flat_map(|contest| &contest.choices);
    let occurs = |row: usize| choices().any(|(values, _)| values[row] != 0.0);
    let mut ridges: Vec<f64> =
        (0..start.len()).map(|row| if occurs(row) { ridge } else { 0.0 }).collect();
    let mut weights = start.to_vec();
    loop {
        weights = minimize(contests, weights, &ridges);
        let is_flipped = |&row: &usize| !is_free(row) && weights[row] * start[row] < 0.0;
        let Some(row) = (0..start.len()).filter(|&row| ridges[row] < PINNED).find(is_flipped)
        else {
            break;
        };
        (ridges[row], weights[row]) = (PINNED, 0.0);
    }
    let unpinned =
        |row: usize| if ridges[row] == PINNED { start[row].signum() * 1e-6 } else { weights[row] };
    (0..start.len()).map(unpinned).collect()
}

fn minimize(contests: &[Contest], mut weights: Vec<f64>, ridges: &[f64]) -> Vec<f64> {
    let mut least = loss(contests, &weights, ridges);
    for _ in 0..MOST_STEPS {
        let step = step(contests, &weights, ridges);
        // A full step can overshoot far from the optimum.
        let tries = (0..30).map(|halvings| {
            let moved =
                weights.iter().zip(&step).map(|(it, step)| it - step / f64::from(1 << halvings));
            let moved: Vec<f64> = moved.collect();
            (loss(contests, &moved, ridges), moved)
        });
        let Some((lower, moved)) = { tries }.find(|(loss, _)| *loss < least) else { break };
        let gain = least - lower;
        (least, weights) = (lower, moved);
        if gain < CONVERGED {
            break;
        }
    }
    weights
}

fn probabilities(contest: &Contest, weights: &[f64]) -> Vec<f64> {
    let sums: Vec<f64> = contest.choices.iter().map(|(values, _)| dot(values, weights)).collect();
    let most = sums.iter().copied().fold(f64::MIN, f64::max);
    let total: f64 = sums.iter().map(|sum| (sum - most).exp()).sum();
    sums.iter().map(|sum| (sum - most).exp() / total).collect()
}

fn loss(contests: &[Contest], weights: &[f64], ridges: &[f64]) -> f64 {
    let cross_entropy = |contest: &Contest| {
        let choices = contest.choices.iter().zip(probabilities(contest, weights));
        -contest.weight * choices.map(|((_, right), p)| right * p.max(1e-300).ln()).sum::<f64>()
    };
    let penalty: f64 =
        weights.iter().zip(ridges).map(|(weight, ridge)| ridge * weight * weight).sum();
    contests.iter().map(cross_entropy).sum::<f64>() + penalty / 2.0
}

/// The gradient, divided by the Hessian.
fn step(contests: &[Contest], weights: &[f64], ridges: &[f64]) -> Vec<f64> {
    let size = weights.len();
    let mut gradient: Vec<f64> =
        weights.iter().zip(ridges).map(|(weight, ridge)| ridge * weight).collect();
    let mut hessian = vec![vec![0.0; size]; size];
    (0..size).for_each(|row| hessian[row][row] = ridges[row] + 1e-9);
    for contest in contests {
        let choices: Vec<_> = contest.choices.iter().zip(probabilities(contest, weights)).collect();
        let mut mean = vec![0.0; size];
        for ((values, right), p) in &choices {
            add(&mut gradient, values, contest.weight * (p - right));
            add(&mut mean, values, *p);
        }
        for ((values, _), p) in
            choices.iter().filter(|(_, p)| *p > NEGLIGIBLE || choices.len() == 2)
        {
            let centred: Vec<f64> =
                values.iter().zip(&mean).map(|(value, mean)| value - mean).collect();
            for (row, value) in hessian.iter_mut().zip(&centred) {
                add(row, &centred, contest.weight * p * value);
            }
        }
    }
    solve(hessian, gradient)
}

fn add(sums: &mut [f64], values: &[f64], factor: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let (pivot_row, pivot_right) = (matrix[pivot].clone(), right[pivot]);
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            add(&mut matrix[row], &pivot_row, -factor);
            right[row] -= factor * pivot_right;
        }
    }
    right.iter().enumerate().map(|(row, value)| value / matrix[row][row]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_log_odds_and_leaves_an_unseen_signal_alone() {
        let contest = |values: [f64; 3], right: f64| Contest {
            weight: 1.0,
            choices: vec![(values.to_vec(), right), (vec![0.0; 3], 1.0 - right)],
        };
        let contests = [contest([1.0, 0.0, 0.0], 0.2), contest([1.0, 1.0, 0.0], 0.9)];
        let weights = fit(&contests, &[3.0, -3.0, 7.0], 1e-9, |_| true);
        let expected = [0.25f64.ln(), 9f64.ln() - 0.25f64.ln(), 7.0];
        assert!(
            weights.iter().zip(expected).all(|(got, wanted)| (got - wanted).abs() < 0.01),
            "{weights:?}"
        );
        let held = fit(&contests, &[3.0, -3.0, 7.0], 1e-9, |row| row == 0);
        assert!(
            (-0.01..0.0).contains(&held[1]) && (held[0] - (0.55f64 / 0.45).ln()).abs() < 0.01,
            "{held:?}"
        );
    }
}
