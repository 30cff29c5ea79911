use reenact_device::{
    Background, Failure, Key, Network, OtherApps, Permissions, Profile, Secrets, Storage,
};

use crate::{Command, Condition, Pattern, Selector};

/// The id of Android's "keeps stopping" and "isn't responding" dialogs.
const CRASH_DIALOG: &str = "android:id/aerr_.*";
const HOME_SCREEN: &str = ".*launcher.*:id/workspace";
const CLOSING_COMMANDS: usize = 3;

/// A Maestro flow. What Maestro has no command for is kept in the header's `properties`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    pub app_id: String,
    pub name: Option<String>,
    pub tags: Vec<String>,
    /// The [`Failure::signature`] of the bug that it shows.
    pub expected_failure: Option<String>,
    /// The API level.
    pub android: Option<u32>,
    /// Whether requests hang. A flow cannot ask for the real network.
    pub slow_network: bool,
    pub other_apps: OtherApps,
    pub background: Background,
    pub storage: Storage,
    pub commands: Vec<Command>,
}

impl Flow {
    /// A test: a fresh start, the actions, and checks that the app lived through them.
    pub fn test(
        app_id: &str,
        profile: &Profile,
        actions: &[Command],
        failure: Option<&Failure>,
    ) -> Self {
        let mut commands = vec![Command::fresh_start(profile.permissions)];
        commands.extend_from_slice(actions);
        commands.extend(closing(actions.last()));
        Self {
            app_id: app_id.into(),
            name: None,
            tags: Vec::new(),
            expected_failure: failure.map(Failure::signature),
            android: Some(profile.android),
            slow_network: profile.network == Network::Slow,
            other_apps: profile.other_apps,
            background: profile.background,
            storage: profile.storage,
            commands,
        }
    }

    /// The phone that the flow asks for, with `android` where it names no version.
    pub fn profile(&self, android: u32) -> Profile {
        Profile {
            android: self.android.unwrap_or(android),
            network: match self.slow_network {
                true => Network::Slow,
                false => Network::Off,
            },
            permissions: match self.commands.first() {
                Some(Command::Launch { permissions, .. }) => permissions.unwrap_or_default(),
                _ => Permissions::default(),
            },
            other_apps: self.other_apps,
            background: self.background,
            storage: self.storage,
        }
    }

    /// The commands between the launch and the closing checks.
    pub fn actions(&self) -> impl Iterator<Item = &Command> {
        let mut actions = &self.commands[..];
        if let [Command::Launch { .. }, rest @ ..] = actions {
            actions = rest;
        }
        let (before, end) = actions.split_at(actions.len().saturating_sub(CLOSING_COMMANDS));
        if end == closing(before.last()) {
            actions = before;
        }
        actions.iter()
    }

    /// The last action, if it is an assertion: so a flow shows a bug that the app lives through.
    pub fn health_check(&self) -> Option<&Command> {
        self.actions()
            .last()
            .filter(|it| matches!(it, Command::Assert { .. }))
    }

    /// Those that any of its commands uses.
    pub fn secrets(&self) -> Secrets {
        let mut all = Secrets::default();
        for command in self.with_nested() {
            if let Command::Secret(secrets, _) = command {
                all.add(secrets);
            }
        }
        all
    }

    /// A flow that does not open the app takes it to be open already.
    pub(crate) fn opens_the_app(&self) -> bool {
        (self.with_nested()).any(|it| matches!(it, Command::Launch { .. } | Command::OpenLink(_)))
    }

    pub(crate) fn with_nested(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().flat_map(Command::with_nested)
    }
}

/// Checks that hold whichever screen a fix leads to: nothing shows that the app died, and it
/// still comes to the front with a widget.
fn closing(last: Option<&Command>) -> [Command; CLOSING_COMMANDS] {
    let may_leave = matches!(
        last,
        Some(Command::Press(Key::Back | Key::Home) | Command::Kill | Command::Stop)
    );
    let signs_of_death = match may_leave {
        true => CRASH_DIALOG.into(),
        false => format!("{CRASH_DIALOG}|{HOME_SCREEN}"),
    };
    let assert = |condition| Command::Assert {
        condition,
        timeout: None,
    };
    [
        assert(Condition::NotVisible(Selector {
            id: Some(Pattern::new(&signs_of_death)),
            ..Selector::default()
        })),
        Command::RESUME,
        assert(Condition::Visible(Selector {
            enabled: Some(true),
            ..Selector::default()
        })),
    ]
}
