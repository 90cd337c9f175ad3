//! Lets running counts save before a signal terminates the interpreter.
//!
//! Python handles only SIGINT by default, and only on its main thread. While a count runs on any
//! thread, each terminating signal that has its default action is caught, and is raised again once
//! every count has saved. Handlers that the application has installed are left alone.

use libc::c_int;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

const SIGNALS: [c_int; 8] = [
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGTERM,
    libc::SIGUSR1,
    libc::SIGUSR2,
    libc::SIGALRM,
    libc::SIGXCPU,
];

/// The process that the other statics describe. A forked child inherits them, but none of the counts.
static OWNER_PID: AtomicU32 = AtomicU32::new(0);
/// The signal that has been caught, or 0.
static PENDING_SIGNAL: AtomicI32 = AtomicI32::new(0);
static GUARD_COUNT: Mutex<usize> = Mutex::new(0);

/// Defers terminating signals until it is dropped.
pub struct SignalGuard(());

impl SignalGuard {
    pub fn new() -> SignalGuard {
        let mut guard_count = GUARD_COUNT.lock().unwrap_or_else(PoisonError::into_inner);
        if OWNER_PID.load(SeqCst) != std::process::id() {
            *guard_count = 0;
            PENDING_SIGNAL.store(0, SeqCst);
            OWNER_PID.store(std::process::id(), SeqCst);
        }
        *guard_count += 1;
        SIGNALS.into_iter().for_each(|signal| replace_handler(signal, libc::SIG_DFL, get_handler_address()));
        SignalGuard(())
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        let mut guard_count = GUARD_COUNT.lock().unwrap_or_else(PoisonError::into_inner);
        *guard_count -= 1;
        if *guard_count == 0 {
            SIGNALS
                .into_iter()
                .for_each(|signal| replace_handler(signal, get_handler_address(), libc::SIG_DFL));
            if is_signal_pending() {
                terminate(PENDING_SIGNAL.load(SeqCst));
            }
        }
        drop(guard_count);
        // No Python code runs after such a signal. The last count to save ends the process.
        while is_signal_pending() {
            std::thread::park();
        }
    }
}

/// Whether the counts must stop, so that the process can end.
pub fn is_signal_pending() -> bool {
    PENDING_SIGNAL.load(SeqCst) != 0 && OWNER_PID.load(SeqCst) == std::process::id()
}

extern "C" fn handle_signal(signal: c_int) {
    if OWNER_PID.load(SeqCst) == std::process::id() {
        PENDING_SIGNAL.store(signal, SeqCst);
    } else {
        terminate(signal);
    }
}

fn get_handler_address() -> libc::sighandler_t {
    handle_signal as extern "C" fn(c_int) as libc::sighandler_t
}

/// Installs `handler` if the current one is `expected`. signal-hook can neither test that nor uninstall.
fn replace_handler(signal: c_int, expected: libc::sighandler_t, handler: libc::sighandler_t) {
    // SAFETY: all zeros is a valid `sigaction`, and `handler` is the default or `handle_signal`, which
    // makes only async-signal-safe calls.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        if libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == expected {
            // Without SA_NODEFER, the signal could not be raised from its own handler.
            (action.sa_sigaction, action.sa_flags) = (handler, libc::SA_RESTART | libc::SA_NODEFER);
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

/// Ends the process as `signal` would have. A container's init process ignores it, and so exits.
fn terminate(signal: c_int) -> ! {
    // SAFETY: these calls are async-signal-safe and take no pointers. std has no form of them.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        libc::_exit(128 + signal)
    }
}
