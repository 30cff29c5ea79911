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
