use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tempfile::NamedTempFile;

use super::*;
use crate::chunk::Value;
use crate::fixture::{self, Node, reference, text, zip};

fn filter(action: &str, category: &str, data: &[(&'static str, &str)]) -> Node {
    let named = |tag, name: &str| {
        Node(
            tag,
            vec![("name", text(&format!("android.intent.{tag}.{name}")))],
            vec![],
        )
    };
    let data = data.iter().map(|(name, value)| (*name, text(value)));
    let data = Node("data", data.collect(), vec![]);
    Node(
        "intent-filter",
        vec![],
        vec![named("action", action), named("category", category), data],
    )
}

fn manifest(category: &str) -> Vec<u8> {
    let link = [
        ("scheme", "https"),
        ("host", "*.example.org"),
        ("pathPrefix", "/dish"),
    ];
    let filters = vec![
        filter("MAIN", category, &[]),
        filter("VIEW", "BROWSABLE", &link),
        filter("SEND", "DEFAULT", &[("mimeType", "text/plain")]),
    ];
    let activity = Node("activity", vec![("name", text(".Main"))], filters);
    let children = vec![
        Node(
            "uses-sdk",
            vec![("minSdkVersion", Value::Integer(21))],
            vec![],
        ),
        Node(
            "uses-permission",
            vec![("name", text("android.permission.CAMERA"))],
            vec![],
        ),
        Node(
            "application",
            vec![("label", reference("string", 0))],
            vec![activity],
        ),
    ];
    let attributes = vec![
        ("package", text("org.example")),
        ("versionName", text("1.2")),
    ];
    fixture::xml(&Node("manifest", attributes, children))
}

fn resources() -> Vec<u8> {
    let default = vec![
        ("app_name", text("Pantry")),
        ("ping", reference("string", 2)),
        ("pong", reference("string", 1)),
    ];
    fixture::table(&[
        ("string", "de", vec![("app_name", text("Küche"))]),
        ("string", "", default),
        ("menu", "", vec![("main", text("res/a.xml"))]),
        ("id", "", vec![("by_date", Value::Integer(0))]),
    ])
}

fn menu() -> Vec<u8> {
    let inner = Node(
        "item",
        vec![("title", text("By date")), ("id", reference("id", 0))],
        vec![],
    );
    let submenu = Node("menu", vec![], vec![inner]);
    let outer = Node("item", vec![("title", text("Sort"))], vec![submenu]);
    fixture::xml(&Node("menu", vec![], vec![outer]))
}

fn app_of([manifest, resources, menu]: &[Vec<u8>; 3], more: &[(&str, &[u8])]) -> Vec<u8> {
    let parts: [(&str, &[u8]); 4] = [
        ("AndroidManifest.xml", manifest),
        ("resources.arsc", resources),
        ("res/a.xml", menu),
        ("classes.dex", b"Landroid/webkit/WebView;"),
    ];
    zip(&[&parts, more].concat())
}

fn app(more: &[(&str, &[u8])]) -> Vec<u8> {
    app_of(&[manifest("LAUNCHER"), resources(), menu()], more)
}

fn open(bytes: &[u8]) -> Result<Apk, Problem> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Apk::open(file.path()).map_err(|error| error.problem)
}

fn refusal(bytes: &[u8]) -> String {
    open(bytes).err().unwrap().to_string()
}

#[test]
fn the_manifest_is_read_with_its_references() {
    let apk = open(&app(&[])).unwrap();
    let manifest = apk.manifest();
    assert_eq!(
        (apk.name(), manifest.version_name.as_deref()),
        ("Pantry", Some("1.2"))
    );
    assert_eq!((manifest.min_sdk, manifest.target_sdk), (21, 21));
    assert_eq!(manifest.launchers, ["org.example.Main"]);
    assert_eq!(manifest.permissions, ["android.permission.CAMERA"]);
    assert_eq!(manifest.deep_links[0].url, "https://www.example.org/dish");
}

#[test]
fn strings_come_english_first_and_a_loop_of_references_ends() {
    let apk = open(&app(&[])).unwrap();
    let texts = apk
        .strings()
        .iter()
        .flat_map(|(_, all)| all)
        .map(|one| &one.text);
    assert_eq!(texts.collect::<Vec<_>>(), ["Pantry", "Küche"]);
}

#[test]
fn a_label_knows_its_file_id_and_submenu() {
    let apk = open(&app(&[])).unwrap();
    let place = &apk.places()[0];
    assert_eq!((place.kind, &*place.name), (PlaceKind::Menu, "main"));
    assert_eq!(
        (&*place.labels[1].text, &*place.labels[1].id),
        ("By date", "by_date")
    );
    assert_eq!(place.labels[1].under, ["Sort"]);
}

#[test]
fn limitations_are_found_from_the_files() {
    use LimitationKind::*;
    let kinds = |more: &[(&str, &[u8])]| -> Vec<_> {
        let apk = open(&app(more)).unwrap();
        apk.limitations()
            .iter()
            .map(|limitation| limitation.kind)
            .collect()
    };
    assert_eq!(kinds(&[]), []);
    assert_eq!(
        kinds(&[("lib/x86/libflutter.so", b"")]),
        [Flutter, NativeLibraries]
    );
    assert_eq!(
        kinds(&[("lib/x86/libgdx.so", b"")]),
        [GameEngine, NativeLibraries]
    );
    assert_eq!(
        kinds(&[("assets/index.android.bundle", b"")]),
        [ReactNative]
    );
    assert_eq!(
        kinds(&[("classes2.dex", b"Landroid/webkit/WebView;\0\x07loadUrl\0")]),
        [WebView]
    );
}

#[test]
fn a_bundle_yields_its_base_and_the_splits_that_suit() {
    let french = fixture::table(&[("string", "fr", vec![("app_name", text("Cellier"))])]);
    let (base, french) = (app(&[]), zip(&[("resources.arsc", &french)]));
    for (base_name, prefix) in [
        ("splits/base-master.apk", "splits/base-"),
        ("base.apk", "split_config."),
        ("org.example.apk", "../config."),
    ] {
        let names = ["mdpi", "xxhdpi", "xhdpi", "en", "fr"].map(|end| format!("{prefix}{end}.apk"));
        let contents: [&[u8]; 5] = [b"mdpi", b"xxhdpi", b"xhdpi", b"en", &french];
        let mut entries: Vec<_> = names.iter().map(String::as_str).zip(contents).collect();
        entries.push((base_name, &base));
        let (apk, folder) = (open(&zip(&entries)).unwrap(), tempfile::tempdir().unwrap());
        let files = apk.files(folder.path()).unwrap();
        assert!(
            files
                .iter()
                .all(|file| file.parent() == Some(folder.path()))
        );
        let files: Vec<_> = files
            .iter()
            .map(|file| std::fs::read(file).unwrap())
            .collect();
        assert_eq!(files, [&base[..], b"xhdpi", b"en"]);
        assert_eq!(apk.strings().iter().next().unwrap().1[2].text, "Cellier");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let whole = app(&[]);
    let split = fixture::xml(&Node(
        "manifest",
        vec![("split", text("config.en"))],
        vec![],
    ));
    let only_manifest = |bytes: &[u8]| zip(&[("AndroidManifest.xml", bytes)]);
    for (bytes, cause) in [
        (vec![], "it is empty"),
        (b"Steps to reproduce".to_vec(), "not a zip"),
        (whole[..whole.len() / 2].to_vec(), "truncated"),
        (zip(&[("notes.txt", b"")]), "no AndroidManifest.xml"),
        (zip(&[("BundleConfig.pb", b"")]), "bundletool"),
        (only_manifest(b"<manifest/>"), "binary form"),
        (only_manifest(&manifest("LAUNCHER")), "no code"),
        (only_manifest(&split), "only the split"),
        (only_manifest(&vec![0; 9 << 20]), "limit of 8 MB"),
        (
            app_of(&[manifest("DEFAULT"), resources(), menu()], &[]),
            "no launcher",
        ),
    ] {
        assert!(
            refusal(&bytes).contains(cause),
            "{cause}: {}",
            refusal(&bytes)
        );
    }
    let missing = Apk::open(Path::new("absent.apk")).err().unwrap();
    assert!(missing.to_string().starts_with("absent.apk does not exist"));
}

#[test]
fn code_that_is_cut_short_is_damage() {
    let header = [&b"dex\n035\0"[..], &[0; 24], &40u32.to_le_bytes()].concat();
    let checked = |dex: &[u8]| {
        let parts = [
            ("AndroidManifest.xml", &manifest("LAUNCHER")[..]),
            ("classes.dex", dex),
        ];
        open(&zip(&parts))
            .unwrap()
            .check_code()
            .map_err(|it| it.to_string())
    };
    assert_eq!(checked(&[&header[..], &[0; 4]].concat()), Ok(()));
    assert!(
        checked(&header)
            .unwrap_err()
            .contains("classes.dex cannot be read (its end")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..ProptestConfig::default() })]
    #[test]
    fn damage_never_causes_a_panic(part in 0..3usize, changes: Vec<(Index, u8)>, count in 1..6usize) {
        let mut parts = [manifest("LAUNCHER"), resources(), menu()];
        for (at, byte) in changes.into_iter().take(count) {
            *at.get_mut(&mut parts[part]) = byte;
        }
        if let Ok(apk) = open(&app_of(&parts, &[])) {
            prop_assert!(apk.strings().iter().all(|(_, all)| !all.is_empty()));
            prop_assert!(apk.places().iter().all(|place| !place.labels.is_empty()));
        }
    }
}
