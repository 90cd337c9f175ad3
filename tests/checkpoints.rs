//! Checkpoints that are cut, damaged, foreign or old.

mod common;

use common::{corrupt_last_record, published, sign_line};
use queens::{Count, Error, Event, Merge};
use std::fs;
use std::path::Path;

/// An unfinished count of n = 14, in format 1. Every release must resume it.
const SAMPLE: &[u8] = include_bytes!("data/format-1.checkpoint");

/// The same count, in format 3.
const STAMPED: &[u8] = include_bytes!("data/format-3.checkpoint");

/// The same count, in format 4.
const CURRENT: &[u8] = include_bytes!("data/format-4.checkpoint");

const SAMPLES: [&[u8]; 3] = [SAMPLE, STAMPED, CURRENT];

fn resume(path: &Path) -> queens::Result<u128> {
    Count::new(14)?.checkpoint(path).total()
}

#[test]
fn a_stored_file_resumes_without_loss() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = String::from_utf8(SAMPLE.to_vec()).unwrap();
    let as_saved_elsewhere = [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace('\n', "\n\n").replace(' ', " \t"),
        text.to_uppercase(),
        text.trim_end().to_owned(),
    ];
    let mut fractions = Vec::new();
    for text in [text].into_iter().chain(as_saved_elsewhere) {
        fs::write(&file, text).unwrap();
        let note = |event: Event| match event {
            Event::Resumed(_, fraction) => fractions.push(fraction),
            Event::Damaged(..) => panic!("no line is damaged"),
            _ => {}
        };
        assert_eq!(
            Count::new(14).unwrap().checkpoint(file.path()).on_event(note).total().unwrap(),
            published(14)[0]
        );
        assert_eq!(Merge::read(&[&file], |_| {}).unwrap().total().unwrap(), Some(published(14)[0]));
        assert!(fs::read_to_string(&file).unwrap().starts_with("queens checkpoint 4 "));
    }
    assert!(fractions[0] > 0.3 && fractions == [fractions[0]; 6], "{fractions:?}");
}

#[test]
fn a_file_cut_at_any_byte_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (sample, len) in
        SAMPLES.into_iter().flat_map(|sample| (0..sample.len()).map(move |len| (sample, len)))
    {
        fs::write(&file, &sample[..len]).unwrap();
        assert_eq!(resume(file.path()).unwrap(), published(14)[0], "cut at {len}");
        assert_eq!(
            Merge::read(&[&file], |event| panic!("cut at {len}: {event:?}")).unwrap().total().unwrap(),
            Some(published(14)[0]),
            "cut at {len}"
        );
    }
}

#[test]
fn damage_is_reported_while_its_work_is_missing_and_a_cut_line_never() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let warnings = || {
        let mut warnings = 0;
        Merge::read(&[&file], |event| warnings += event.warning().iter().count()).unwrap();
        let count = Count::new(14).unwrap().checkpoint(file.path());
        let total = count.on_event(|event| warnings += event.warning().iter().count()).total();
        assert_eq!(total.unwrap(), published(14)[0]);
        warnings
    };
    // The line has its end, as after a count that resumed and was stopped again.
    for sample in SAMPLES {
        for cut in 2..28 {
            fs::write(&file, [&sample[..sample.len() - cut], b"\n"].concat()).unwrap();
            assert_eq!(warnings(), 0, "{cut} bytes short");
        }
        fs::write(&file, [&sample[..sample.len() - 2], b"?\n"].concat()).unwrap();
        assert_eq!([warnings(), warnings()], [2, 0]);
    }
}

#[test]
fn a_flipped_bit_never_changes_a_total() {
    let (file, mut random) = (tempfile::NamedTempFile::new().unwrap(), fastrand::Rng::with_seed(8));
    let header_len = SAMPLE.iter().position(|&byte| byte == b'\n').unwrap();
    let places = SAMPLES.into_iter().flat_map(|sample| (0..sample.len()).map(move |at| (sample, at)));
    for ((sample, at), bit) in places.flat_map(|place| [(place, 0), (place, random.u8(1..8))]) {
        let mut bytes = sample.to_vec();
        bytes[at] ^= 1 << bit;
        fs::write(&file, &bytes).unwrap();
        match resume(file.path()) {
            Ok(total) => assert_eq!(total, published(14)[0], "bit {bit} of byte {at}"),
            Err(error) => assert!(
                at <= header_len
                    && matches!(error, Error::Refused { .. })
                    && fs::read(&file).unwrap() == bytes,
                "{error}"
            ),
        }
    }
}

#[test]
fn what_is_not_this_counts_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let made_by = |n, shard: &str| {
        fs::remove_file(&path).ok();
        Count::new(n).unwrap().shard(shard.parse().unwrap(), &path).unwrap();
        fs::read(&path).unwrap()
    };
    let signed = |header: &str| format!("{header} {:08x}\n", crc32fast::hash(header.as_bytes())).into_bytes();
    let files = [
        (made_by(13, "1/1"), "n = 13, not of n = 14"),
        (made_by(14, "2/3"), "is shard 2/3"),
        (signed("queens checkpoint 1 n=14 plan=00000000 units=26 shard=1/1"), "plan 00000000"),
        (signed("queens checkpoint 5 n=14"), "has format 5"),
        (b"my thesis\n".to_vec(), "not a queens checkpoint"),
        (b"q is for queens".to_vec(), "not a queens checkpoint"),
        (b"queens\nkings\n".to_vec(), "not a queens checkpoint"),
        (b"queens checkpoint 1 is what I need".to_vec(), "first line is damaged"),
        (vec![0; 100_000], "not a queens checkpoint"),
    ];
    for (bytes, reason) in files {
        fs::write(&path, &bytes).unwrap();
        let message = resume(&path).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn a_file_in_use_is_refused_to_a_count_but_not_to_a_merge() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SAMPLE).unwrap();
    let mut second = None;
    let try_again = |_: Event| {
        assert_eq!(Merge::read(&[&file], |_| {}).unwrap().n(), 14);
        second = second.take().or_else(|| Some(resume(file.path())));
    };
    assert_eq!(
        Count::new(14).unwrap().checkpoint(file.path()).on_event(try_again).total().unwrap(),
        published(14)[0]
    );
    assert!(second.unwrap().unwrap_err().to_string().contains("in use"));
}

#[test]
fn an_unwritable_path_fails_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("no/such/folder"), folder.path().to_owned()] {
        // This count would never end.
        assert!(matches!(Count::new(30).unwrap().checkpoint(path).total(), Err(Error::File { .. })));
    }
}

#[test]
fn merge_reports_versions_devices_and_times_with_repeats_counted_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let devices = vec!["amd epyc (avx2)", "nvidia h100"];
    for (sample, devices, core_seconds) in [(STAMPED, None, None), (CURRENT, Some(devices), Some(53))] {
        fs::write(&file, sample).unwrap();
        for files in [&[&file][..], &[&file, &file]] {
            let merge = Merge::read(files, |_| {}).unwrap();
            assert_eq!(merge.versions().unwrap(), ["0.2.0", "0.3.0-rc.1"]);
            assert_eq!((merge.plan(), merge.thread_time().unwrap().as_secs()), (0x86d0_5147, 150));
            assert_eq!(
                (merge.devices(), merge.core_time().map(|time| time.as_secs())),
                (devices.clone(), core_seconds)
            );
        }
        resume(file.path()).unwrap();
        let merge = Merge::read(&[&file], |_| {}).unwrap();
        assert!(merge.versions().unwrap().contains(&env!("CARGO_PKG_VERSION")));
        assert!(merge.thread_time().unwrap().as_secs_f64() > 150.0);
    }
}

#[test]
fn impossible_total_is_refused_by_merge_and_count_and_then_counted_again() {
    for excess in 1..8 {
        let file = tempfile::NamedTempFile::new().unwrap();
        resume(file.path()).unwrap();
        corrupt_last_record(file.path(), excess);
        let merge = Merge::read(&[&file], |_| {}).unwrap();
        let unique = merge.unique(&Default::default(), &Default::default());
        for outcome in [merge.total(), unique, resume(file.path()).map(Some)] {
            assert!(matches!(outcome, Err(Error::ImpossibleTotal { .. })), "{excess}: {outcome:?}");
        }
        assert_eq!(resume(file.path()).unwrap(), published(14)[0]);
    }
}

#[test]
fn failure_mark_applies_to_copies_and_survives_a_damaged_line() {
    let [marked, copy] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap().into_temp_path());
    resume(&marked).unwrap();
    corrupt_last_record(&marked, 8);
    fs::copy(&marked, &copy).unwrap();
    let merge = Merge::read(&[&marked], |_| {}).unwrap();
    let outcome = merge.recheck(usize::MAX, &Default::default(), &Default::default(), |_| {});
    assert!(matches!(outcome, Err(Error::WrongPiece { .. })), "{outcome:?}");

    fs::write(&marked, fs::read_to_string(&marked).unwrap().replacen("failed", "faiked", 1)).unwrap();
    let merge = Merge::read(&[&copy, &marked], |_| {}).unwrap();
    assert_eq!((merge.total().unwrap(), merge.shard_paths()[&1]), (None, &*marked));
    resume(&marked).unwrap();
    assert_eq!(Merge::read(&[&copy, &marked], |_| {}).unwrap().total().unwrap(), Some(published(14)[0]));
}

/// Appending during a count stands in for a second count on a file system without locks.
#[test]
#[cfg(unix)]
fn count_keeps_and_verifies_the_lines_of_a_concurrent_writer() {
    let header = str::from_utf8(CURRENT).unwrap().lines().next().unwrap();
    for (line, expected_error) in [
        ("0 9 2899552 1 1 0000abcd", None),
        ("0 9 2899648 1 1 0000abcd", Some("disagree")),
        ("failed 141b8c79", Some("marked as failed")),
    ] {
        let (file, line) = (tempfile::NamedTempFile::new().unwrap(), sign_line(header, line));
        fs::write(&file, CURRENT).unwrap();
        let append_line = |event: Event| {
            if let Event::Resumed(..) = event {
                let mut writer = fs::File::options().append(true).open(&file).unwrap();
                std::io::Write::write_all(&mut writer, line.as_bytes()).unwrap();
            }
        };
        match (Count::new(14).unwrap().checkpoint(file.path()).on_event(append_line).total(), expected_error)
        {
            (Ok(total), None) => assert_eq!(total, published(14)[0]),
            (Err(error), Some(reason)) => assert!(error.to_string().contains(reason), "{error}"),
            unexpected => panic!("{line}: {unexpected:?}"),
        }
        assert!(fs::read_to_string(&file).unwrap().contains(&line));
    }
}

#[test]
fn concatenated_checkpoints_are_read_as_their_parts() {
    let directory = tempfile::tempdir().unwrap();
    let count_shard = |index, name: &str| {
        let path = directory.path().join(name);
        Count::new(14).unwrap().shard(queens::Shard::new(index, 2).unwrap(), &path).unwrap();
        fs::read_to_string(path).unwrap()
    };
    let (first, second, joined) = (count_shard(1, "1"), count_shard(2, "2"), directory.path().join("joined"));
    let read_total = || Merge::read(&[&joined], |event| panic!("{event:?}")).unwrap().total().unwrap();
    for separator in ["", "\n", "\r\n\u{feff}", "\u{feff}", "\nqueens checkpoint 4 n=1"] {
        fs::write(&joined, [first.trim_end(), separator, &second].concat()).unwrap();
        assert_eq!(read_total(), Some(published(14)[0]), "{separator:?}");
    }
    // A truncated part resumes in the concatenated file.
    fs::write(&joined, [&first[..first.len() - 3], &second].concat()).unwrap();
    assert_eq!(read_total(), None);
    count_shard(1, "joined");
    assert_eq!(read_total(), Some(published(14)[0]));

    fs::write(&joined, [first.as_bytes(), SAMPLE].concat()).unwrap();
    assert!(Merge::read(&[&joined], |_| {}).err().unwrap().to_string().contains("cannot be mixed"));
    assert_eq!(resume(&joined).unwrap(), published(14)[0]);
}

#[test]
fn format_4_holds_shards_of_a_constrained_board() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let parts = [("1/2", "0 90 177270144 1 1 0000abcd"), ("2/2", "0 90 -11388756 1 1 0000abcd")];
    let text = parts.map(|(shard, record)| {
        let body = format!("queens checkpoint 4 n=16 plan=6fd103f4 units=180 shard={shard} board=12456c96");
        let header = format!("{body} {:08x}\n", crc32fast::hash(body.as_bytes()));
        header.clone() + &sign_line(&header, record)
    });
    fs::write(&file, text.concat()).unwrap();
    assert_eq!(
        Merge::read(&[&file], |_| {}).unwrap().total().unwrap(),
        Some((177_270_144 - 11_388_756) / 12)
    );
}
