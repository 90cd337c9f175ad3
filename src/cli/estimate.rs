//! `queens count --estimate`.

use crate::reporter::duration;
use queens::{CountEstimate, Estimate, Interval, Magnitude};
use serde_json::{Value, json};

/// An estimate of the number and of the exact count's time, as text and as JSON. Neither can be taken for an exact count.
pub fn describe(n: usize, estimate: &Estimate, on_gpus: bool) -> (String, Value) {
    let Estimate { solutions, thread_seconds: time, core_seconds, threads, sampled_units, units, .. } =
        *estimate;
    let here = time.mean / threads.min(units as usize).max(1) as f64;
    let in_all = if on_gpus {
        format!("{threads} threads feeding the GPU")
    } else {
        format!("{threads} thread(s), {} of one core", duration(core_seconds.mean))
    };
    let text = format!(
        "estimate for n = {n}: about {} solutions (95% interval {} to {})\n\
         the exact count would take about {} here ({in_all}; {}from {sampled_units} of {units} units)",
        rounded(solutions.mean),
        rounded(solutions.low),
        rounded(solutions.high),
        duration(here),
        margin(time),
    );
    let mut object = json!({ "n": n });
    add_number(&mut object, [solutions.mean, solutions.low, solutions.high].map(Magnitude::from));
    object["core_seconds"] = json!(core_seconds.mean);
    object["core_seconds_interval"] = json!([core_seconds.low, core_seconds.high]);
    object["seconds_here"] = json!(here);
    object["sampled_units"] = json!(sampled_units);
    object["units"] = json!(units);
    (text, object)
}

/// The same for an estimate of the number alone.
pub fn describe_number(n: usize, estimate: &CountEstimate) -> (String, Value) {
    let mut object = json!({ "n": n });
    add_number(&mut object, [estimate.solutions, estimate.low, estimate.high]);
    object["exact"] = json!(estimate.exact.is_some());
    object["samples"] = json!(estimate.samples);
    (format!("estimate for n = {n}: {estimate}"), object)
}

/// JSON has no infinity, so a number that overflows a double becomes null. Its logarithm still tells.
fn add_number(object: &mut Value, [solutions, low, high]: [Magnitude; 3]) {
    object["estimate"] = json!(solutions.value());
    object["estimate_interval"] = json!([low.value(), high.value()]);
    object["log10_estimate"] = json!(solutions.log10());
    object["log10_estimate_interval"] = json!([low.log10(), high.log10()]);
}

fn margin(Interval { mean, high, .. }: Interval) -> String {
    let margin = 100.0 * (high - mean) / mean;
    if margin.is_finite() { format!("give or take {margin:.0}%, ") } else { String::new() }
}

fn rounded(number: f64) -> String {
    if number < 1000.0 { format!("{number:.0}") } else { format!("{number:.3e}") }
}
