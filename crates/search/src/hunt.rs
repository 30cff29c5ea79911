//! The loop that `reproduce` and `explore` share: walk after walk, each on a fresh install.

use std::collections::HashSet;

use reenact_device::{DeviceError, Permissions, Profile};

use crate::adbgpt::Adbgpt;
use crate::guided::Guided;
use crate::phones::Phones;
use crate::random::Random;
use crate::reading::Reading;
use crate::reprev::Reprev;
use crate::walker::{Ending, Walker, in_time};
use crate::{App, Options, Phase, SearchError, Strategy};

enum Explorer<'a> {
    Guided(Box<Guided<'a>>),
    Random(Random),
    Reprev(Box<Reprev<'a>>),
    Adbgpt(Option<Adbgpt<'a>>),
}

impl Explorer<'_> {
    fn has_work(&self) -> bool {
        match self {
            Self::Guided(_) | Self::Random(_) => true,
            Self::Reprev(reprev) => reprev.has_work,
            Self::Adbgpt(adbgpt) => adbgpt.as_ref().is_some_and(Adbgpt::has_work),
        }
    }

    /// Whether the next walk retraces the last, which other permissions would spoil.
    fn resumes(&self) -> bool {
        match self {
            Self::Guided(_) | Self::Random(_) => false,
            Self::Reprev(reprev) => reprev.is_midway(),
            Self::Adbgpt(_) => true,
        }
    }
}

pub struct Hunt<'a> {
    explorer: Explorer<'a>,
    pub phones: Phones,
    last_permissions: Option<Permissions>,
    tried: HashSet<Profile>,
}

impl<'a> Hunt<'a> {
    pub fn new(reading: &'a Reading, app: &'a App, phones: Phones, options: &Options<'a>) -> Self {
        let explorer = match options.strategy {
            Strategy::Guided => Explorer::Guided(Guided::new(reading, app, options).into()),
            Strategy::Random => Explorer::Random(Random::new(options.seed)),
            Strategy::Reprev => Explorer::Reprev(Reprev::new(reading, app, options).into()),
            Strategy::Adbgpt => Explorer::Adbgpt(options.adviser.map(Adbgpt::new)),
        };
        Self {
            explorer,
            phones,
            last_permissions: None,
            tried: HashSet::new(),
        }
    }

    /// Makes one walk, which stays in the walker. `None` when the time is up or no phone is left.
    pub fn walk(&mut self, walker: &mut Walker) -> Result<Option<Ending>, SearchError> {
        walker.phase = Phase::Searching;
        if !self.explorer.has_work() {
            return Ok(None);
        }
        while let Some(mut phone) = self.phones.next(walker.actions()) {
            if let Some(last) = self.last_permissions.filter(|_| self.explorer.resumes()) {
                phone.permissions = last;
            }
            crate::trace!("fresh install: {phone:?}");
            let is_new = self.tried.insert(phone.clone());
            let ending = walker.attempt(&phone, |walker| match &mut self.explorer {
                Explorer::Guided(guided) => guided.walk(walker, is_new),
                Explorer::Random(random) => random.walk(walker),
                Explorer::Reprev(reprev) => reprev.walk(walker),
                Explorer::Adbgpt(adbgpt) => adbgpt.iter_mut().try_for_each(|it| it.walk(walker)),
            });
            let is_unavailable = matches!(
                ending,
                Err(SearchError::Device(DeviceError::Unavailable(_)))
            );
            if is_unavailable && self.phones.give_up(phone.android) {
                continue;
            }
            self.last_permissions = Some(phone.permissions);
            let ending = in_time(ending)?;
            self.phones
                .note(&walker.walk, !matches!(ending, Some(Ending::Alive)));
            return Ok(ending);
        }
        Ok(None)
    }
}
