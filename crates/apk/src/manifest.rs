use crate::Problem;
use crate::archive::{Archive, DEX_LIMIT, XML_LIMIT, damaged};
use crate::table::Table;
use crate::xml::Element;

pub(crate) const FILE: &str = "AndroidManifest.xml";
/// A filter accepts every combination of its schemes, hosts and paths; a few stand for all.
const LINKS_PER_FILTER: usize = 8;

/// What `AndroidManifest.xml` declares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// Letters, digits, underscores and dots only.
    pub package: String,
    /// The name under the app's icon.
    pub label: Option<String>,
    pub version_name: Option<String>,
    pub version_code: Option<u32>,
    pub min_sdk: u32,
    pub target_sdk: u32,
    /// Full class names. Never empty in an opened APK.
    pub launchers: Vec<String>,
    pub activities: Vec<String>,
    pub permissions: Vec<String>,
    pub deep_links: Vec<DeepLink>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeepLink {
    pub activity: String,
    /// An address that the filter accepts.
    pub url: String,
}

/// An element with the table that its references point into.
#[derive(Clone, Copy)]
struct Tag<'a>(&'a Element, &'a Table);

impl Manifest {
    /// The manifest of an app that can be launched.
    pub(crate) fn of(apk: &Archive, table: &Table) -> Result<Self, Problem> {
        let root = Element::parse(&apk.read(FILE, XML_LIMIT)?);
        let not_compiled = "its AndroidManifest.xml is not in Android's binary form";
        let root = root.ok_or(Problem::NotAnApk(not_compiled))?;
        let root = Tag(&root, table);
        if let Some(split) = root.text("split").filter(|split| !split.is_empty()) {
            return Err(Problem::LoneSplit(split.escape_debug().to_string()));
        }
        let manifest = Self::declared_by(root);
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        if !manifest
            .package
            .starts_with(|first: char| first.is_ascii_alphabetic())
            || !manifest.package.chars().all(is_allowed)
        {
            return Err(damaged(FILE, "it has no valid package name"));
        }
        if !apk.has("classes.dex") {
            return Err(Problem::NoCode);
        }
        for dex in apk.dex_names() {
            apk.size(dex, DEX_LIMIT)?;
        }
        if manifest.launchers.is_empty() {
            return Err(Problem::NoLauncher);
        }
        Ok(manifest)
    }

    fn declared_by(root: Tag) -> Self {
        let sdk = |name| root.all("uses-sdk").find_map(|tag| tag.number(name));
        let min_sdk = sdk("minSdkVersion").unwrap_or(1);
        let mut manifest = Self {
            package: root.text("package").unwrap_or_default(),
            label: root.texts("application", "label").next(),
            version_name: root.text("versionName"),
            version_code: root.number("versionCode"),
            min_sdk,
            target_sdk: sdk("targetSdkVersion").unwrap_or(min_sdk),
            permissions: ["uses-permission", "uses-permission-sdk-23"]
                .iter()
                .flat_map(|tag| root.texts(tag, "name"))
                .collect(),
            ..Self::default()
        };
        for application in root.all("application") {
            for activity in application
                .all("activity")
                .chain(application.all("activity-alias"))
            {
                manifest.add_activity(activity);
            }
        }
        manifest
    }

    fn add_activity(&mut self, tag: Tag) {
        let activity = match tag.text("name") {
            Some(name) if name.starts_with('.') => format!("{}{name}", self.package),
            Some(name) if !name.contains('.') => format!("{}.{name}", self.package),
            Some(name) => name,
            None => return,
        };
        let is_enabled = tag.number("enabled") != Some(0);
        for filter in tag.all("intent-filter").filter(|_| is_enabled) {
            let has = |tag, name| {
                let full = format!("android.intent.{tag}.{name}");
                filter.texts(tag, "name").any(|declared| declared == full)
            };
            if has("action", "MAIN") && has("category", "LAUNCHER") {
                self.launchers.push(activity.clone());
            }
            if has("action", "VIEW") {
                self.deep_links
                    .extend(example_urls(filter).into_iter().map(|url| DeepLink {
                        activity: activity.clone(),
                        url,
                    }));
            }
        }
        self.launchers.dedup();
        self.activities.push(activity);
    }
}

fn example_urls(filter: Tag) -> Vec<String> {
    let data = |name| filter.texts("data", name);
    let or_else = |mut found: Vec<String>, default: &str| {
        found.resize(found.len().clamp(1, LINKS_PER_FILTER), default.into());
        found
    };
    let hosts = data("host").map(|host| match host.strip_prefix('*') {
        Some("") => "example.com".into(),
        Some(domain) => format!("www{domain}"),
        None => host,
    });
    let patterns = data("pathPattern").map(|pattern| pattern.replace(".*", "1").replace('\\', ""));
    let paths = data("path").chain(data("pathPrefix")).chain(patterns);
    let paths = paths.map(|path| format!("/{}", path.trim_start_matches('/')));
    let (hosts, paths) = (
        or_else(hosts.collect(), "example.com"),
        or_else(paths.collect(), ""),
    );
    let mut urls = Vec::new();
    for scheme in data("scheme").take(LINKS_PER_FILTER) {
        for host in &hosts {
            urls.extend(paths.iter().map(|path| format!("{scheme}://{host}{path}")));
        }
    }
    urls.truncate(LINKS_PER_FILTER);
    urls
}

impl<'a> Tag<'a> {
    fn all(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.0.all(name).map(move |child| Self(child, self.1))
    }

    fn text(self, attribute: &str) -> Option<String> {
        self.1.text(self.0.get(attribute)?)
    }

    fn number(self, attribute: &str) -> Option<u32> {
        self.text(attribute)?.parse().ok()
    }

    /// One attribute of every child of a name.
    fn texts(self, child: &'a str, attribute: &'a str) -> impl Iterator<Item = String> {
        self.all(child).filter_map(move |tag| tag.text(attribute))
    }
}
