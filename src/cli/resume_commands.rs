//! The shell commands that finish a count's missing shards.

use queens::Merge;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// `scripts/count.sbatch` leaves this script, with its job's resources, beside the checkpoints.
const RESUBMIT_SCRIPT: &str = "resubmit.sbatch";

/// `sbatch` commands if Slurm began the count, and otherwise one `queens count` for each shard. A
/// checkpoint does not hold a board's constraints, so there are no commands for such a count.
pub fn build_resume_commands(merge: &Merge) -> Vec<String> {
    if merge.has_constraints() {
        return Vec::new();
    }
    let paths = merge.shard_paths();
    let directories: BTreeSet<_> = paths.values().filter_map(|path| path.parent()).collect();
    match directories.into_iter().find_map(|directory| Some((directory, read_max_task_id(directory)?))) {
        Some((directory, max_task_id)) => build_sbatch_commands(merge, directory, max_task_id),
        None => build_count_commands(merge, &paths),
    }
}

/// Shard indices as ranges, such as `1-3,7`. `indices` must be ascending.
pub fn format_ranges(indices: &[u32]) -> String {
    let ranges = indices.chunk_by(|left, right| left + 1 == *right).map(|range| match range {
        [first, .., last] => format!("{first}-{last}"),
        _ => range[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(",")
}

fn read_max_task_id(directory: &Path) -> Option<u32> {
    let script = std::fs::read(directory.join(RESUBMIT_SCRIPT)).ok()?;
    let script = String::from_utf8_lossy(&script);
    let max_task_id = script.lines().find_map(|line| line.strip_prefix("# max_task_id="))?;
    max_task_id.parse().ok().filter(|&max_task_id| max_task_id > 0)
}

/// One job array for each window of `max_task_id` shards. The script finds the plan by itself.
fn build_sbatch_commands(merge: &Merge, directory: &Path, max_task_id: u32) -> Vec<String> {
    let directory = if directory.as_os_str().is_empty() { Path::new(".") } else { directory };
    let (script, directory) = (quote_path(&directory.join(RESUBMIT_SCRIPT)), quote_path(directory));
    let get_offset = |shard: u32| (shard - 1) / max_task_id * max_task_id;
    let windows = merge.missing().chunk_by(|&left, &right| get_offset(left) == get_offset(right));
    let commands = windows.map(|shards| {
        let offset = get_offset(shards[0]);
        let array = format_ranges(&shards.iter().map(|shard| shard - offset).collect::<Vec<_>>());
        let (n, shard_count) = (merge.n(), merge.shards());
        format!("sbatch --array={array} {script} {n} {shard_count} {directory} --shard-offset={offset}")
    });
    commands.collect()
}

fn build_count_commands(merge: &Merge, paths: &BTreeMap<u32, &Path>) -> Vec<String> {
    let (n, shard_count) = (merge.n(), merge.shards());
    let plan = if merge.has_old_plan() { format!(" --plan {:08x}", merge.plan()) } else { String::new() };
    let pattern = paths.iter().find_map(|(&shard, path)| PathPattern::infer(shard, path));
    let directory = paths.values().find_map(|path| path.parent()).unwrap_or(Path::new(""));
    let used_paths: BTreeSet<_> = paths.values().copied().collect();
    let commands = merge.missing().iter().map(|&shard| {
        let path = paths.get(&shard).map(PathBuf::from).unwrap_or_else(|| {
            let inferred = pattern.as_ref().map(|pattern| pattern.format(shard));
            let inferred = inferred.filter(|path| !used_paths.contains(path.as_path()));
            inferred.unwrap_or_else(|| directory.join(format!("shard-{shard}-of-{shard_count}.txt")))
        });
        format!("queens count {n} --shard {shard}/{shard_count} --checkpoint {}{plan}", quote_path(&path))
    });
    commands.collect()
}

/// A checkpoint's path, split around the shard index in its file name. A new shard that follows it is
/// matched by the same glob.
struct PathPattern<'a> {
    path: &'a Path,
    prefix: &'a str,
    /// The number of digits if the index has leading zeros, and otherwise 0.
    width: usize,
    suffix: &'a str,
}

impl<'a> PathPattern<'a> {
    /// `None` unless exactly one number in the file name equals `shard`.
    fn infer(shard: u32, path: &'a Path) -> Option<PathPattern<'a>> {
        let name = path.file_name()?.to_str()?;
        let numbers = name.split(|character: char| !character.is_ascii_digit());
        let [digits] = numbers.filter(|digits| digits.parse() == Ok(shard)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let start = digits.as_ptr().addr() - name.as_ptr().addr();
        let width = if digits.starts_with('0') { digits.len() } else { 0 };
        Some(PathPattern { path, prefix: &name[..start], width, suffix: &name[start + digits.len()..] })
    }

    fn format(&self, shard: u32) -> PathBuf {
        let PathPattern { path, prefix, width, suffix } = *self;
        path.with_file_name(format!("{prefix}{shard:0width$}{suffix}"))
    }
}

/// One argument for the platform's shell, which no command takes for an option.
fn quote_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    let prefix = if text.starts_with('-') { "./" } else { "" };
    shell_escape::escape(format!("{prefix}{text}").into()).into_owned()
}
