//! A mean of random samples, and how far off it may be.

use crate::estimate::student_t;

/// An estimated number, with bounds that hold it 95 times in 100.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate.
    pub mean: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound. Infinite if there was one sample only.
    pub high: f64,
}

impl Interval {
    pub(crate) fn scaled(self, factor: f64) -> Interval {
        Interval { mean: factor * self.mean, low: factor * self.low, high: factor * self.high }
    }
}

/// A running mean and variance, by Welford's method.
#[derive(Default)]
pub struct Samples {
    pub count: f64,
    mean: f64,
    squared_deviations: f64,
}

impl Samples {
    pub fn add(&mut self, sample: f64) {
        let deviation = sample - self.mean;
        self.count += 1.0;
        self.mean += deviation / self.count;
        self.squared_deviations += deviation * (sample - self.mean);
    }

    fn standard_error(&self) -> f64 {
        (self.squared_deviations / (self.count - 1.0) / self.count).sqrt()
    }

    pub fn interval(&self) -> Interval {
        let margin = if self.count == 1.0 {
            f64::INFINITY
        } else if self.count == 0.0 {
            0.0
        } else {
            student_t(self.count - 1.0) * self.standard_error()
        };
        Interval { mean: self.mean, low: (self.mean - margin).max(0.0), high: self.mean + margin }
    }
}
