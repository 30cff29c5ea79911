//! Ends the command cleanly on Ctrl-C and its like.

use std::{io, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// After `last_words` the process dies of the signal, so that a shell's loop stops too.
pub fn watch(last_words: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup))?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            reenact_adb::shut_down();
            reenact_embedded::shut_down();
            last_words();
            let _ = emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// As under `nohup`.
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: it only reads the disposition, into a local for which zeroes are valid.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
