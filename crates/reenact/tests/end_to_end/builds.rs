//! Apps in the shapes that stores deliver: optimised, split, and with the usual libraries.

use xtask::sample::Sample;

use crate::desk::{Desk, apk, flow, report, sample_file, text};

#[test]
fn a_trace_in_source_names_is_reproduced_on_the_optimised_build_with_its_mapping() {
    let mapping = apk(Sample::PantryOptimised).with_extension("mapping");
    let desk = Desk::new();
    let reproduce = desk.reproduce(Sample::PantryOptimised, &report("empty-statistics"));
    let result = reproduce
        .with(["--mapping".as_ref(), mapping.as_os_str()])
        .json(0);
    let frame = text(&result["failure"]["app_frame"]);
    assert!(
        frame.contains("StatisticsActivity.averageQuantity(StatisticsActivity.java:"),
        "{frame}"
    );
}

#[test]
fn the_optimised_and_split_builds_crash_as_the_plain_one_does() {
    for sample in [Sample::PantryOptimised, Sample::PantrySplit] {
        let result = Desk::new().replay(sample, &flow("rename-rotation")).json(1);
        assert_eq!(
            result["failure"]["exception"], "java.lang.NullPointerException",
            "{result:#}"
        );
        assert!(
            text(&result["failure"]["trace"]).contains(".onCreateDialog("),
            "{result:#}"
        );
    }
}

#[test]
fn firebase_play_services_and_work_manager_run() {
    let flow = sample_file("libraries/flow.yaml");
    Desk::new().replay(Sample::Libraries, &flow).json(0);
}
