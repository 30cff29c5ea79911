use anyhow::Result;
use clap::Parser;
use xtask::{
    activities, adb, bench, demo, format_java, large, maestro, package, preloaded, review_score,
    sample, steadiness, steps_score, sweep,
};

/// The chores of the Reenact project.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the sample APKs into target/sample
    Sample(sample::Options),
    /// Build what is needed and reproduce a bug of the sample app
    Demo(demo::Options),
    /// Make the archive of a release
    Package(package::Options),
    /// Reproduce the cases of a corpus and score the results
    Bench(bench::Options),
    /// Explore many apps and tabulate their launches, crashes and gaps
    Sweep(sweep::Options),
    /// Open, rotate and close every activity of an app
    Activities(activities::Options),
    /// Replay a flow many times, comparing the screens and watching the JVM's memory
    Steadiness(steadiness::Options),
    /// Build an app with 50 MB of dex, which takes minutes
    Large,
    /// Write the list of classes that the embedded device preloads
    Preloaded(preloaded::Options),
    /// Score the reading of reports against labelled steps
    StepsScore(steps_score::Options),
    /// Score the picking of crash reviews against labelled ones
    ReviewScore(review_score::Options),
    /// Give flows to Maestro's own parser
    Maestro(maestro::Options),
    /// Try the adb device on a stand-in phone, and on real phones' output
    Adb(adb::Options),
    /// Format the Java sources with google-java-format
    FormatJava(format_java::Options),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Sample(options) => sample::run(&options),
        Task::Demo(options) => demo::run(&options),
        Task::Package(options) => package::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Sweep(options) => sweep::run(&options),
        Task::Activities(options) => activities::run(&options),
        Task::Steadiness(options) => steadiness::run(&options),
        Task::Large => large::run(),
        Task::Preloaded(options) => preloaded::run(&options),
        Task::StepsScore(options) => steps_score::run(&options),
        Task::ReviewScore(options) => review_score::run(&options),
        Task::Maestro(options) => maestro::run(&options),
        Task::Adb(options) => adb::run(&options),
        Task::FormatJava(options) => format_java::run(&options),
    }
}

#[test]
fn the_arguments_are_consistent() {
    <Task as clap::CommandFactory>::command().debug_assert();
}
