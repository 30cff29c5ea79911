use std::collections::BTreeMap;
use std::env;

/// Maestro hands flows the shell's variables of this prefix, and no others.
const SHARED_PREFIX: &str = "MAESTRO_";

/// The variables that a flow is given from outside. Their values are secrets.
#[derive(Clone, Default)]
pub struct Environment {
    values: BTreeMap<String, String>,
    open: bool,
}

impl Environment {
    /// The `MAESTRO_` variables of this process.
    pub fn of_process() -> Self {
        let as_text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        };
        let all = env::vars_os().filter_map(as_text);
        let shared =
            all.filter(|(name, value)| name.starts_with(SHARED_PREFIX) && !value.is_empty());
        Self {
            values: shared.collect(),
            open: false,
        }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.values.insert(name.into(), value.into());
        self
    }

    /// For a flow that is read and not run: a text may use a variable that has no value yet.
    pub fn open(self) -> Self {
        Self { open: true, ..self }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open
    }

    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }
}
