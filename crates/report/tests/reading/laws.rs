use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use reenact_device::{Cause, Frame, StackTrace};

use crate::read;

/// Whatever the rules give a meaning to, so that random text reaches them.
const PIECES: &str = "tap type set enter leave swipe go back long press repeat wait add use try have make \
    the a it I is of to in on as with for from and or then when after before without by not so that \
    crashes button field menu app step times twice one empty like e.g. \" ' “ ” ( ) [ ] , . ... : -> - + \
    1. 2 \n \n \n # ** Steps: Expected: 设置 ö 。 at a.B.c(B.java:1) a.BError Caused more und der";

fn cause() -> impl Strategy<Value = Cause> {
    let frame = (
        "[a-z]{1,5}\\.[A-Z][a-z$]{0,5}",
        "[a-z]{1,5}|<init>",
        1..999u32,
    );
    let frame = frame.prop_map(|(class, method, line)| Frame {
        class,
        method,
        file: Some("A.kt".into()),
        line: Some(line),
    });
    let message = proptest::option::of("[a-z][a-z :]{0,20}[a-z]");
    let parts = (
        "[a-z]{1,5}\\.[A-Z][a-z]{0,5}Exception",
        message,
        proptest::collection::vec(frame, 1..5),
    );
    parts.prop_map(|(exception, message, frames)| Cause {
        exception,
        message,
        frames,
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_sound_steps(
        pieces in proptest::collection::vec((select(Vec::from_iter(PIECES.split(' '))), 0..8), 0..60),
    ) {
        let spaced = pieces.iter().flat_map(|(piece, gap)| [*piece, if *gap > 0 { " " } else { "" }]);
        let text: String = spaced.collect();
        for step in read(&text).steps {
            prop_assert!(step.repeat >= 1 && step.line <= text.lines().count());
            prop_assert_ne!(step.target.as_deref(), Some(""));
        }
    }

    #[test]
    fn a_printed_trace_reads_back(causes in proptest::collection::vec(cause(), 1..4)) {
        let trace = StackTrace { causes };
        prop_assert_eq!(read(&trace.to_string()).trace, Some(trace));
    }
}
