//! Automatic checkpoints, without the initial delay.

use super::*;
use std::fs;
use std::time::Duration;

fn autosaved<'a>(n: usize, folder: &Path) -> Count<'a> {
    let mut count = Count::new(n).unwrap().options(Options::default().threads(std::num::NonZeroUsize::MIN));
    count.settings.destination = Destination::Auto(Some(folder.to_owned()), Duration::ZERO);
    count
}

fn files_in(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

/// The count of n = 12, and the fraction of it that was resumed.
fn resume(folder: &Path) -> (u128, f64) {
    let mut resumed = 0.0;
    let note = |event: Event| {
        if let Event::Resumed(_, fraction) = event {
            resumed = fraction;
        }
    };
    (autosaved(12, folder).on_event(note).total().unwrap(), (resumed * 1e6).round() / 1e6)
}

#[test]
fn an_automatic_file_is_made_when_due_resumed_and_removed() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let state = folder.path().join("state");
    let stop_once_begun = |event: Event| {
        if matches!(event, Event::Progress(progress) if progress.fraction > 0.0) {
            stop.set();
        }
    };
    let outcome = autosaved(19, &state).stop_on(&stop).on_event(stop_once_begun).total();
    assert!(matches!(outcome, Err(Error::Stopped)));
    assert_eq!(files_in(&state), 1);

    let mut resumed = false;
    let count = autosaved(19, &state).on_event(|event| resumed |= matches!(event, Event::Resumed(..)));
    assert_eq!(count.total().unwrap(), 4_968_057_848);
    assert!(resumed && files_in(&state) == 0);
}

#[test]
fn a_result_that_is_not_released_can_be_had_again() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(autosaved(12, folder.path()).held_unique().unwrap().count(), 1787);
    assert_eq!(resume(folder.path()), (14_200, 1.0));
    assert_eq!(files_in(folder.path()), 0);
}

#[test]
fn a_second_count_of_the_same_board_saves_too() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| autosaved(12, folder.path()).held_total().unwrap());
    assert_ne!(first.saved_to().unwrap(), second.saved_to().unwrap());
    first.release();
    drop(second);
    assert_eq!(resume(folder.path()), (14_200, 1.0));

    drop([(); 3].map(|()| autosaved(12, folder.path()).held_total().unwrap()));
    assert_eq!(files_in(folder.path()), 3);
    assert_eq!(resume(folder.path()), (14_200, 1.0));
    assert_eq!(files_in(folder.path()), 0);
}

#[test]
fn an_unusable_automatic_file_is_left_alone_and_another_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = autosaved(12, folder.path()).held_total().unwrap().saved_to().unwrap().to_owned();
    fs::write(&path, "my thesis\n").unwrap();
    let mut warned = false;
    let count =
        autosaved(12, folder.path()).on_event(|event| warned |= matches!(event, Event::CannotResume(_)));
    assert_ne!(count.held_total().unwrap().saved_to().unwrap(), path);
    assert!(warned);
    assert_eq!(resume(folder.path()), (14_200, 1.0));
    assert_eq!(fs::read_to_string(path).unwrap(), "my thesis\n");
}

#[test]
fn a_count_that_cannot_save_itself_says_so_once_and_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for folder in [Some(file.path().join("state")), None] {
        let mut count = Count::new(12).unwrap();
        count.settings.destination = Destination::Auto(folder, Duration::ZERO);
        let mut warnings = 0;
        let count = count.on_event(|event| warnings += u32::from(matches!(event, Event::CannotAutosave(_))));
        assert_eq!(count.total().unwrap(), 14_200);
        assert_eq!(warnings, 1);
    }
}

#[test]
fn a_count_saves_all_its_work_once_it_can_again() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    fs::write(&state, "in the way").unwrap();
    let clear_the_way = |event: Event| {
        if let Event::CannotAutosave(_) = event {
            fs::remove_file(&state).unwrap();
        }
    };
    assert_eq!(autosaved(12, &state).on_event(clear_the_way).held_total().unwrap().count(), 14_200);
    assert_eq!(resume(&state), (14_200, 1.0));
}

#[test]
fn stopped_count_saves_before_its_first_periodic_save() {
    let (directory, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let mut count = autosaved(22, directory.path()).stop_on(&stop);
    count.settings.destination = Destination::Auto(Some(directory.path().to_owned()), Duration::MAX);
    let mut first_progress = None;
    let stop_after_a_second = |event: Event| {
        if matches!(event, Event::Progress(progress) if progress.fraction > 0.0)
            && first_progress.get_or_insert_with(std::time::Instant::now).elapsed().as_secs() >= 1
        {
            stop.set();
        }
    };
    assert!(matches!(count.on_event(stop_after_a_second).total(), Err(Error::Stopped)));

    let mut resumed_fraction = 0.0;
    let count = autosaved(22, directory.path()).stop_on(&stop).on_event(|event| {
        if let Event::Resumed(_, fraction) = event {
            resumed_fraction = fraction;
        }
    });
    assert!(matches!(count.total(), Err(Error::Stopped)));
    assert!(resumed_fraction > 0.0);
}
