//! The loop that `reproduce` and `explore` share: walk after walk, each on a fresh install.

use reenact_device::DeviceError;

use crate::guided::Guided;
use crate::phones::Phones;
use crate::random::Random;
use crate::reading::Reading;
use crate::walker::{Ending, Walker, in_time};
use crate::{App, Options, Phase, SearchError, Strategy};

enum Explorer<'a> {
    Guided(Box<Guided<'a>>),
    Random(Random),
}

pub struct Hunt<'a> {
    explorer: Explorer<'a>,
    pub phones: Phones,
}

impl<'a> Hunt<'a> {
    pub fn new(reading: &'a Reading, app: &'a App, phones: Phones, options: &Options) -> Self {
        let explorer = match options.strategy {
            Strategy::Guided => Explorer::Guided(Guided::new(reading, app, options.seed).into()),
            Strategy::Random => Explorer::Random(Random::new(options.seed)),
        };
        Self { explorer, phones }
    }

    /// Makes one walk, which stays in the walker. `None` when the time is up or no phone is left.
    pub fn walk(&mut self, walker: &mut Walker) -> Result<Option<Ending>, SearchError> {
        walker.phase = Phase::Searching;
        while let Some(phone) = self.phones.next(walker.actions()) {
            crate::trace!("fresh install: {phone:?}");
            let ending = walker.attempt(&phone, |walker| match &mut self.explorer {
                Explorer::Guided(guided) => guided.walk(walker),
                Explorer::Random(random) => random.walk(walker),
            });
            let is_unavailable = matches!(
                ending,
                Err(SearchError::Device(DeviceError::Unavailable(_)))
            );
            if is_unavailable && self.phones.give_up(phone.android) {
                continue;
            }
            let ending = in_time(ending)?;
            self.phones
                .note(&walker.walk, !matches!(ending, Some(Ending::Alive)));
            return Ok(ending);
        }
        Ok(None)
    }
}
