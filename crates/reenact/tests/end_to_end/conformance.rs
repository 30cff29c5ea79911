//! What Android's documentation promises, as the conformance app's flows state it.

use xtask::sample::Sample;

use crate::desk::{Desk, list, sample_file};

fn assert_conforms(flow: &str, api: &str) {
    let flow = sample_file(&format!("conformance/flows/{flow}.yaml"));
    let result = Desk::new()
        .replay(Sample::Conformance, &flow)
        .with(["--android", api])
        .json(0);
    assert!(list(&result["gaps"]).is_empty(), "{result:#}");
}

macro_rules! on_android {
    ($($module:ident: $api:literal),*) => {$(
        mod $module {
            #[test]
            fn activities() {
                super::assert_conforms("activities", $api);
            }

            #[test]
            fn background() {
                super::assert_conforms("background", $api);
            }

            #[test]
            fn phone() {
                super::assert_conforms("phone", $api);
            }

            #[test]
            fn bare_phone() {
                super::assert_conforms("bare-phone", $api);
            }
        }
    )*};
}

on_android!(api_26: "26", api_30: "30", api_35: "35");

/// The list comes through a provider, an observer and a loader's thread. A search reads each
/// screen once, so the flow does not wait either.
#[test]
fn every_fresh_install_settles_on_the_same_screen() {
    let flow = "appId: org.example.pantry
---
- repeat:
    times: 20
    commands:
      - launchApp: { clearState: true }
      - tapOn: Add examples
      - extendedWaitUntil: { visible: Rice, timeout: 0 }
";
    let desk = Desk::new();
    let flow = desk.write("flow.yaml", flow);
    desk.replay(Sample::Pantry, &flow).json(0);
}
