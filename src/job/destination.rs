//! Where a count is saved, and what earlier counts have left there.

use super::autosave;
use super::caller::Caller;
use super::checkpoint::{CheckpointFile, Contents, Header, Locked};
use super::editions::{self, Planned};
use crate::common::{Error, Result};
use crate::count::plan::Edition;
use std::path::PathBuf;
use std::time::Duration;

/// The time between saves, and before an automatic checkpoint is created.
pub const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub enum Destination {
    #[default]
    Nowhere,
    File(PathBuf),
    /// A file in this folder, once the count has run for this long or is interrupted, and until its result is delivered.
    /// A user with no home has no folder, and is told so at that time.
    Auto(Option<PathBuf>, Duration),
}

impl Destination {
    /// A file that was asked for is the count's record, so even the shortest count writes it.
    pub fn is_a_record(&self) -> bool {
        matches!(self, Destination::File(_))
    }

    /// Opens what earlier counts have saved here, and finds the plan that they followed. Where they
    /// have saved nothing, that is the newest. With a `named` plan, no other will do.
    pub fn open<Work>(
        &self,
        named: Option<u32>,
        make: impl Fn(Edition) -> (Work, Header),
        caller: &mut Caller,
    ) -> Result<(Planned<Work>, Opened)> {
        let with_plan =
            |plan: Option<u32>| editions::choose(&make, |header| plan.is_none_or(|plan| plan == header.plan));
        let named = named.map(|plan| match with_plan(Some(plan)) {
            planned if planned.header.plan == plan => Ok(planned),
            planned => Err(Error::UnknownPlan { n: planned.header.n, plan }),
        });
        let mut opened = Vec::new();
        let planned = match (self, named.transpose()?) {
            (Destination::File(path), named) => {
                let file = Locked::open(path)?;
                let planned = named
                    .unwrap_or_else(|| with_plan(file.contents.first_header().map(|header| header.plan)));
                opened.push(file.take_for(planned.header)?);
                planned
            }
            (Destination::Auto(Some(folder), _), Some(named)) => {
                opened = autosave::left_behind(folder, named.header, caller);
                named
            }
            (Destination::Auto(Some(folder), _), None) => editions::choose(&make, |header| {
                opened = autosave::left_behind(folder, *header, caller);
                !opened.is_empty() || !autosave::has_files(folder, header.n)
            }),
            (_, named) => named.unwrap_or_else(|| with_plan(None)),
        };
        Ok((planned, opened))
    }
}

/// The files that hold a count's work so far.
pub type Opened = Vec<(CheckpointFile, Contents)>;
