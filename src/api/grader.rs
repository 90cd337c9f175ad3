//! Grades a program's output: reads it, judges its boards, and names the likely bug.

mod collector;
mod diagnosis;
mod evidence;
mod example;
mod finding;
mod grade;
#[expect(clippy::module_inception, reason = "each public type is in the file of its name")]
mod grader;
mod grading;
mod report;
mod scope;
mod section;
mod summary;

pub use diagnosis::Diagnosis;
pub use example::Example;
pub use finding::Finding;
pub use grade::Grade;
pub use grader::Grader;
pub use grading::Grading;
pub use report::Report;
pub use scope::Scope;
pub use section::Section;
