//! A bench with no device.

use super::*;

pub fn export_crash() -> FailureSummary {
    FailureSummary {
        kind: FailureKind::Crash,
        exception: "java.io.IOException".into(),
        message: None,
        app_frame: None,
        trace: "java.io.IOException".into(),
    }
}

/// Of four releases, the middle two crash on Export. The judge refuses a text that says "perhaps".
pub struct Fake<'a> {
    pub log: &'a Mutex<Vec<String>>,
    /// The device gives out after so many tasks.
    pub lifetime: usize,
}

impl Fake<'_> {
    fn perform(&self, task: &str, on: Configuration) -> Result<Option<FailureSummary>> {
        assert!(!task.contains("Poison"));
        let mut log = self.log.lock().unwrap();
        ensure!(log.len() < self.lifetime, "the device is gone");
        log.push(format!("{task} {}", on.release));
        let crashes = task.contains("Export") && [1, 2].contains(&on.release);
        Ok(crashes.then(export_crash))
    }
}

impl Bench for Fake<'_> {
    fn search(
        &mut self,
        review: &Review,
        on: Configuration,
        budget: Duration,
    ) -> Result<(Searched, Files)> {
        let failure = self.perform(&review.body, on)?.map(|failure| Found {
            signature: format!("Main${}.export", on.release),
            failure,
            file: "flow.yaml".into(),
            yaml: "tapOn: Export".into(),
            actions: vec!["Tap Export".into()],
            is_flaky: false,
            is_rough: false,
            asserts: false,
        });
        let searched = Searched {
            verdict: match failure {
                Some(_) if review.body.contains("perhaps") => Verdict::DifferentFailure,
                Some(_) => Verdict::Reproduced,
                None => Verdict::NotReproduced,
            },
            reason: String::new(),
            budget,
            seconds: 1.0,
            failure,
            by_catch: Vec::new(),
        };
        Ok((searched, vec![("result.json".into(), b"{}".into())]))
    }

    fn replay(&mut self, flow: &str, on: Configuration) -> Result<Replay> {
        let failure = self.perform(flow, on)?;
        Ok(Replay {
            outcome: failure
                .as_ref()
                .map_or(Outcome::Passed, |_| Outcome::Failed),
            reason: String::new(),
            expected: failure.as_ref().map(|_| true),
            failure,
            gaps: Vec::new(),
        })
    }
}
