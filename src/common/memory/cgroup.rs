//! The memory limits of Linux's control groups, which Slurm, systemd and containers set.
//!
//! Groups nest like folders, and the limit of each one above the process holds for it too. Slurm
//! limits `job_7`, for example, and runs the process in `job_7/step_batch/user/task_0`.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use procfs::process::MountInfos;
use procfs::{FromRead, ProcessCGroups};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// The bytes that the process's groups have left, if any has a limit. The machine has `swap` free.
pub fn free(swap: u64) -> Option<u64> {
    let read_table = |name| std::fs::read(Path::new("/proc/self").join(name)).ok();
    least_free(&read_table("cgroup")?, &read_table("mountinfo")?, swap)
}

/// Paths are arbitrary bytes, but procfs parses only UTF-8. Latin-1 maps each byte to one character,
/// which [`decode_path`] reverses.
fn parse_table<Table: FromRead>(bytes: &[u8]) -> Option<Table> {
    Table::from_read(decode_latin1(bytes).as_bytes()).ok()
}

fn decode_path(field: &str) -> PathBuf {
    OsStr::from_bytes(&encode_latin1_lossy(field)).into()
}

/// `mountinfo` writes these four characters as octal escapes, and procfs leaves them so.
fn decode_mount_path(field: &str) -> PathBuf {
    let escapes = [(r"\040", " "), (r"\011", "\t"), (r"\012", "\n"), (r"\134", "\\")];
    decode_path(&escapes.iter().fold(field.to_owned(), |text, (escape, plain)| text.replace(escape, plain)))
}

fn least_free(cgroup_table: &[u8], mount_table: &[u8], swap: u64) -> Option<u64> {
    let folders = folders(&parse_table(cgroup_table)?, &parse_table(mount_table)?);
    folders.iter().filter_map(|folder| free_in_v2(folder, swap).or_else(|| free_in_v1(folder, swap))).min()
}

/// The folder of each group that the process is in, and of every group above it.
fn folders(groups: &ProcessCGroups, mounts: &MountInfos) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for (group, mount) in groups.into_iter().flat_map(|group| mounts.iter().map(move |mount| (group, mount)))
    {
        let governs_memory = match mount.fs_type.as_str() {
            "cgroup2" => group.hierarchy == 0,
            "cgroup" => {
                mount.super_options.contains_key("memory")
                    && group.controllers.iter().any(|name| name == "memory")
            }
            _ => false,
        };
        // A container mounts only its own part of the tree.
        if governs_memory
            && let Ok(below) = decode_path(&group.pathname).strip_prefix(decode_mount_path(&mount.root))
        {
            let mount_point = decode_mount_path(&mount.mount_point.to_string_lossy());
            folders.extend(below.ancestors().map(|path| mount_point.join(path)));
        }
    }
    folders
}

fn free_in_v2(folder: &Path, swap: u64) -> Option<u64> {
    // Past `memory.high` the process is not killed, but it is slowed almost to a halt.
    let limit = ["memory.max", "memory.high"].iter().filter_map(|file| number(folder, file)).min()?;
    let swap = number(folder, "memory.swap.max").map_or(swap, |most| most.min(swap));
    Some(limit.saturating_sub(used(folder, ["anon", "shmem"])).saturating_add(swap))
}

fn free_in_v1(folder: &Path, swap: u64) -> Option<u64> {
    let limit = number(folder, "memory.limit_in_bytes")?.saturating_add(swap);
    let limit = number(folder, "memory.memsw.limit_in_bytes").map_or(limit, |with_swap| with_swap.min(limit));
    Some(limit.saturating_sub(used(folder, ["total_rss", "total_shmem"])))
}

/// `None` where there is no limit: the file is absent, or says `max`.
fn number(folder: &Path, file: &str) -> Option<u64> {
    std::fs::read_to_string(folder.join(file)).ok()?.trim().parse().ok()
}

/// The group's own total would include cached files, which the system drops when it needs the room.
fn used(folder: &Path, kinds: [&str; 2]) -> u64 {
    let table = std::fs::read_to_string(folder.join("memory.stat")).unwrap_or_default();
    let rows = table.lines().filter_map(|line| line.split_once(' '));
    rows.filter(|(kind, _)| kinds.contains(kind)).filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With these `files` in a tree that is mounted from `root`, and 50 bytes of swap.
    fn free_with(groups: &str, root: &str, kind: &str, files: &[(&str, &str)]) -> Option<u64> {
        let tree = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = tree.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mount = format!("40 36 0:36 {root} {} rw - {kind}", tree.path().display());
        least_free(groups.as_bytes(), mount.as_bytes(), 50)
    }

    #[test]
    fn limits_apply_with_non_utf8_and_escaped_paths() {
        let directory = tempfile::tempdir().unwrap();
        let group = directory.path().join(OsStr::from_bytes(b"c group\xff/j\xe9b \xc3\xa9"));
        std::fs::create_dir_all(&group).unwrap();
        std::fs::write(group.join("memory.max"), "1000\n").unwrap();
        let mount_table = [
            b"39 36 8:17 / /media/caf\xe9 rw - vfat /dev/sdb1 rw\n40 36 0:36 /my\\040root ".as_slice(),
            directory.path().as_os_str().as_bytes(),
            b"/c\\040group\xff rw - cgroup2 cgroup2 rw\n",
        ];
        assert_eq!(least_free(b"0::/my root/j\xe9b \xc3\xa9\n", &mount_table.concat(), 0), Some(1000));
    }

    #[test]
    fn the_tightest_group_above_the_process_decides() {
        let v2 = |files| free_with("0::/slurm/job/task", "/", "cgroup2 cgroup2 rw", files);
        let files = [
            ("slurm/job/task/memory.max", "max\n"),
            ("slurm/other_job/memory.max", "1\n"),
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "1000\n"),
            ("slurm/job/memory.stat", "anon 100\nfile 700\nshmem 20\nanon_thp 64\n"),
            ("slurm/job/memory.swap.max", "0\n"),
            ("slurm/job/task/memory.high", "300\n"),
        ];
        assert_eq!(
            [2, 3, 4, 5, 6, 7].map(|len| v2(&files[..len])),
            [None, Some(9050), Some(1050), Some(930), Some(880), Some(350)]
        );
    }

    #[test]
    fn version_1_and_a_containers_part_of_the_tree_are_read_too() {
        let groups = "5:cpu:/elsewhere\n4:memory:/docker/7/job\n0::/";
        let v1 = |files| free_with(groups, "/docker/7", "cgroup cgroup rw,memory", files);
        let files = [
            ("job/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory.limit_in_bytes", "1000\n"),
            ("memory.stat", "rss 1\ntotal_cache 700\ntotal_rss 100\n"),
            ("memory.memsw.limit_in_bytes", "1010\n"),
        ];
        assert_eq!([2, 3, 4].map(|len| v1(&files[..len])), [Some(1050), Some(950), Some(910)]);
    }
}
