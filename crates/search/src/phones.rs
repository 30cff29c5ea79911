//! Which phone each walk gets. The choice goes by counts and never by the clock, so that a seed
//! always gives the same search.

use reenact_apk::Manifest;
use reenact_device::{
    Background, Description, Network, OtherApps, Permissions, Profile, Screen, Storage, Surface,
};
use reenact_language::data_lines;
use reenact_report::{BugReport, PreconditionKind};

use crate::lists::list;
use crate::reading::{Cue, Cues};
use crate::walker::Walk;
use crate::{Options, SearchError};

/// After so many walks, every second one is on a phone that differs in one setting. That costs
/// little, since most bugs show on any phone.
const FIRST_WALKS: usize = 2;
/// Another Android version costs a start of the device, so each gets a stretch of actions.
const FIRST_STRETCH: usize = 1500;
const LATER_STRETCH: usize = 700;
/// A phone is given up after the app has failed to come up on it so many times in a row.
const MOST_FALSE_STARTS: u32 = 2;

/// Android 7 is chosen only where it is asked for, since the embedded device has no real graphics
/// on it.
const OLDEST_BY_DEFAULT: u32 = 26;

/// The report's API level if it is available, else the one nearest to the app's target. For an
/// Android older than any that is available, it is the oldest that runs well.
pub fn choose_android(reported: Option<u32>, app: &Manifest, available: &[u32]) -> Option<u32> {
    let usable = || available.iter().copied().filter(|&api| api >= app.min_sdk);
    let oldest = available.iter().copied().min()?;
    let wanted = match reported {
        Some(api) if usable().any(|it| it == api) => api,
        Some(api) if api < oldest => OLDEST_BY_DEFAULT,
        _ if app.target_sdk < oldest => OLDEST_BY_DEFAULT,
        _ => app.target_sdk,
    };
    usable().min_by_key(|api| api.abs_diff(wanted))
}

pub struct Phones {
    /// A phone with nothing unusual about it.
    pub ordinary: Profile,
    /// The likeliest first. Their `android` is replaced by the version whose stretch it is.
    settings: Vec<Profile>,
    versions: Vec<u32>,
    false_starts: Vec<(Profile, u32)>,
    walks: usize,
    variants_used: usize,
    /// A setting that the last walk gave a reason to try at once.
    suggested: Option<Profile>,
    has_met_other_app: bool,
    /// The network may yet be turned to slow.
    may_connect: bool,
}

impl Phones {
    pub fn new(
        report: &BugReport,
        app: &Manifest,
        device: &Description,
        options: &Options,
    ) -> Result<Self, SearchError> {
        let available = &device.android_versions;
        let chosen = options
            .android
            .or(choose_android(report.android, app, available));
        let android = chosen.ok_or(SearchError::NoAndroid)?;
        let mut versions = vec![android];
        if options.android.is_none() {
            let usable = || available.iter().copied().filter(|&api| api >= app.min_sdk);
            let is_older = report.android.is_none_or(|reported| reported <= android);
            let nearest = choose_android(None, app, available);
            let ends = [usable().min(), usable().max()];
            let ends = if is_older { ends } else { [ends[1], ends[0]] };
            let named =
                ends[0].filter(|_| report.android.is_some_and(|reported| reported < android));
            for other in [named, nearest].into_iter().chain(ends).flatten() {
                versions.extend((!versions.contains(&other)).then_some(other));
            }
        }
        let mut ordinary = options
            .setup
            .map_or(Profile::new(android), |it| it.profile(android));
        ordinary.android = android;
        ordinary.network = options.network.unwrap_or(ordinary.network);
        let mut settings = settings(&ordinary, report, app, options.network.is_none());
        // A real phone cannot be made to lack an app or hold a file.
        if device.is_real {
            let playable = |it: Profile| Profile {
                network: it.network,
                permissions: it.permissions,
                ..ordinary.clone()
            };
            settings = distinct(settings.into_iter().map(playable));
        }
        Ok(Self {
            settings,
            ordinary,
            versions,
            false_starts: Vec::new(),
            walks: 0,
            variants_used: 0,
            suggested: None,
            has_met_other_app: false,
            may_connect: options.network.is_none(),
        })
    }

    pub fn first(&self) -> Profile {
        self.settings[0].clone()
    }

    /// `None` when the app comes up on no phone.
    pub fn next(&mut self, actions: usize) -> Option<Profile> {
        self.walks += 1;
        let stretch = (actions + LATER_STRETCH).saturating_sub(FIRST_STRETCH) / LATER_STRETCH;
        let mut setting = 0;
        let next = self.settings.get(1 + self.variants_used);
        let is_due = self.walks > FIRST_WALKS && self.walks.is_multiple_of(2)
            || self.walks > 1 && next.is_some_and(|it| self.is_hinted(it));
        if is_due && self.suggested.is_none() && self.settings.len() > 1 {
            setting = 1 + self.variants_used % (self.settings.len() - 1);
            self.variants_used += 1;
        }
        let suggested = self.suggested.take();
        let versions = self
            .versions
            .iter()
            .cycle()
            .skip(stretch)
            .take(self.versions.len());
        let mut phones = versions.flat_map(|&android| {
            let settings = self
                .settings
                .iter()
                .cycle()
                .skip(setting)
                .take(self.settings.len());
            let settings = suggested.iter().chain(settings);
            settings.map(move |setting| Profile {
                android,
                ..setting.clone()
            })
        });
        phones.find(|phone| self.false_starts_on(phone) < MOST_FALSE_STARTS)
    }

    /// Whether only the report's words can have put this phone on the list.
    fn is_hinted(&self, phone: &Profile) -> bool {
        phone.background != self.ordinary.background || phone.storage != self.ordinary.storage
    }

    fn false_starts_on(&self, phone: &Profile) -> u32 {
        let known = self.false_starts.iter().find(|(known, _)| known == phone);
        known.map_or(0, |&(_, count)| count)
    }

    /// Learns from a walk. `died` says that the app's process ended it.
    pub fn note(&mut self, walk: &Walk, died: bool) {
        let count = self.false_starts_on(&walk.profile) + 1;
        self.false_starts
            .retain(|(known, _)| *known != walk.profile);
        if died && walk.strides.is_empty() {
            self.false_starts.push((walk.profile.clone(), count));
        }
        if self.may_connect && walk.strides.iter().any(|it| asks_for_network(&it.before)) {
            self.may_connect = false;
            let connected = self.settings.iter().map(|it| Profile {
                network: Network::Slow,
                ..it.clone()
            });
            self.settings = distinct(connected.chain([self.ordinary.clone()]));
        }
        let met_other_app = walk
            .strides
            .iter()
            .any(|it| it.before.surface == Surface::OtherApp);
        if met_other_app && !std::mem::replace(&mut self.has_met_other_app, true) {
            let mut settings = self.settings.iter();
            self.suggested = settings
                .find(|it| it.other_apps == OtherApps::Absent)
                .cloned();
        }
    }

    /// Gives up an Android version that the device cannot provide. The first is never given up.
    pub fn give_up(&mut self, android: u32) -> bool {
        let is_spare = self.versions[0] != android;
        self.versions
            .retain(|&version| !is_spare || version != android);
        is_spare
    }
}

/// The phone that the report describes, and those that differ from an ordinary one in one way.
fn settings(
    ordinary: &Profile,
    report: &BugReport,
    app: &Manifest,
    may_be_slow: bool,
) -> Vec<Profile> {
    let says = |kind| report.preconditions.iter().any(|it| it.kind == kind);
    let throws = |name: &str| {
        let mut causes = report.trace.iter().flat_map(|trace| &trace.causes);
        causes.any(|cause| cause.exception.ends_with(name))
    };
    let uses_network = app.permissions.iter().any(|it| it.ends_with(".INTERNET"));
    let may_be_slow = may_be_slow && uses_network;
    let is_offline = says(PreconditionKind::Offline)
        || throws("ConnectException")
        || throws("UnknownHostException");
    let with = |change: &dyn Fn(&mut Profile)| {
        let mut changed = ordinary.clone();
        change(&mut changed);
        changed
    };
    let absent = with(&|it| it.other_apps = OtherApps::Absent);
    let denied = with(&|it| it.permissions = Permissions::Deny);
    let allowed = with(&|it| it.permissions = Permissions::Allow);
    let slow = with(&|it| {
        it.network = if may_be_slow {
            Network::Slow
        } else {
            it.network
        }
    });
    let forgetful = with(&|it| it.background = Background::Destroyed);
    let filled = with(&|it| it.storage = Storage::LargeFile);
    // Every change of screen then rebuilds an activity, so only a report of leaving the app gets it.
    let leaves = Cues::of(report).has(Cue::Leaving);
    let is_hasty = report.steps.iter().any(|step| step.hasty);
    let mut frames = report.trace.iter().flat_map(|trace| trace.frames());
    let is_online = frames.any(|it| list("network-code").any(|word| it.class.contains(word)));
    let likely = [
        (says(PreconditionKind::ActivitiesNotKept), &forgetful),
        (says(PreconditionKind::LargeFile), &filled),
        (
            says(PreconditionKind::AppMissing) || throws("ActivityNotFoundException"),
            &absent,
        ),
        (
            says(PreconditionKind::SlowNetwork) || (is_hasty || is_online) && !is_offline,
            &slow,
        ),
        (true, ordinary),
        (
            says(PreconditionKind::PermissionDenied) || throws("SecurityException"),
            &denied,
        ),
        (leaves, &forgetful),
        (throws("OutOfMemoryError"), &filled),
        (true, &absent),
        (true, &slow),
        (!app.permissions.is_empty(), &allowed),
        (!app.permissions.is_empty(), &denied),
    ];
    distinct(
        likely
            .into_iter()
            .filter(|(is_likely, _)| *is_likely)
            .map(|(_, it)| it.clone()),
    )
}

fn distinct(all: impl Iterator<Item = Profile>) -> Vec<Profile> {
    let mut distinct = Vec::new();
    for profile in all {
        distinct.extend((!distinct.contains(&profile)).then_some(profile));
    }
    distinct
}

/// Whether the app complains that it is offline. A phone that says it is connected gets further.
fn asks_for_network(screen: &Screen) -> bool {
    let texts = screen.widgets.iter().map(|widget| &widget.text);
    screen.toasts.iter().chain(texts).any(|text| {
        let text = text.to_lowercase();
        data_lines(include_str!("../data/offline-notices.txt")).any(|notice| text.contains(notice))
    })
}
