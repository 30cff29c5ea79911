//! A flow as one Java class that tests the app from its own repository.

mod java;
mod library;
mod steps;

use reenact_device::Pace;

use crate::{Command, Flow};
use library::Library;
use steps::Steps;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framework {
    /// Runs inside the app's process, on a phone or on Robolectric.
    Espresso,
    /// Runs beside the app, and sees the system's windows and Compose too.
    UiAutomator,
}

#[derive(Clone, Debug)]
pub struct ExportedTest {
    pub class: String,
    pub source: String,
    /// What the flow asks of the phone that the test cannot arrange.
    pub needs: Vec<String>,
}

/// The text names the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ExportError(String);

impl Flow {
    /// The class and its one test are named after `title`, which may be any text.
    pub fn export(&self, framework: Framework, title: &str) -> Result<ExportedTest, ExportError> {
        let package = java::package(&self.app_id)
            .ok_or_else(|| ExportError(format!("{:?} is not an app's id", self.app_id)))?;
        let library = Library::of(framework);
        let steps = Steps::of(self, framework, &library)?;
        let (class, method) = java::names(title);
        let needs = self.needs(framework);
        let test = format!("  @Test\n  public void {method}() throws Exception {{\n{steps}  }}\n");
        let app = format!(
            "  private static final String APP = {};\n\n",
            java::string(&self.app_id)
        );
        let app = if framework == Framework::UiAutomator {
            &app
        } else {
            ""
        };
        let members = format!("{app}{test}{}", library.members_for(&test));
        let source = format!(
            "package {package};\n\n{}\n{}@RunWith(AndroidJUnit4.class)\npublic class {class} {{\n{members}}}\n",
            library.imports_for(&members),
            self.comment(&needs),
        );
        Ok(ExportedTest {
            class,
            source,
            needs,
        })
    }

    fn comment(&self, needs: &[String]) -> String {
        let mut lines = vec!["Exported by Reenact from a Maestro flow.".to_string()];
        if let Some(failure) = &self.expected_failure {
            lines.push("It fails while the app has this bug:".into());
            lines.push(java::comment(failure));
        }
        if let Some(api) = self.android {
            lines.push(format!("The flow was made on API level {api}."));
        }
        lines.extend(needs.iter().map(|need| format!("It needs {need}.")));
        let lines: String = lines.iter().map(|line| format!(" * {line}\n")).collect();
        format!("/**\n{lines} */\n")
    }

    fn needs(&self, framework: Framework) -> Vec<String> {
        let is_inside = framework == Framework::Espresso;
        let is_hasty = |it: &Command| {
            matches!(
                it,
                Command::Touch {
                    pace: Pace::Hasty,
                    ..
                }
            )
        };
        let profile = self.profile(0);
        let needs = [
            (
                is_inside,
                "a fresh install: the test orchestrator's clearPackageData, or Robolectric",
            ),
            (
                self.with_nested().any(is_hasty),
                "an app that is still busy after a tap, although the test waits for it to be idle",
            ),
        ];
        let needed = needs.into_iter().filter(|(is_needed, _)| *is_needed);
        let needed = needed
            .map(|(_, need)| need)
            .chain(profile.unplayable_on_phone());
        needed.map(String::from).collect()
    }
}
