//! report.html. It has no script, and its policy lets it load nothing.

mod map;
mod pictures;
mod steps;
mod trace;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use reenact_flow::Flow;
use reenact_search::{Finding, Verdict};

use crate::Dossier;
use crate::words::{self, printable};

const STYLE: &str = include_str!("../../data/style.css");
const REPORT_STYLE: &str = include_str!("../../data/report.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const LONGEST_TITLE: usize = 110;
const LONGEST_REPORT: usize = 20_000;

/// A whole page in the common style, which `extra_css` adds to.
pub fn document(title: &str, extra_css: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(extra_css)) }
            }
            body { (body) }
        }
    };
    printable(&page.into_string()) + "\n"
}

pub fn page(dossier: &Dossier) -> String {
    let found = dossier.found;
    let body = html! {
        (header(dossier))
        main {
            (pictures::evidence(dossier))
            (steps::table(dossier))
            (pictures::gallery(dossier))
            @if let Some(crash) = dossier.crash() {
                section #trace { h2 { "Stack trace" } (trace::show(&crash.trace)) }
            }
            @if !found.questions.is_empty() {
                section #questions {
                    h2 { "Ask the reporter" }
                    ul { @for question in &found.questions { li { (question) } } }
                }
            }
            @if dossier.is_miss() { (map::show(&found.map, found.furthest_screen)) }
            @if !found.by_catch.is_empty() {
                section #others {
                    h2 { "Other failures met on the way" }
                    @for finding in &found.by_catch { (other(finding)) }
                }
            }
            (gaps(dossier))
            (sources(dossier))
        }
        footer .muted { "Made by Reenact " (env!("CARGO_PKG_VERSION")) }
    };
    let title = format!("{}: {}", words::verdict(found.verdict), title(dossier));
    document(&title, REPORT_STYLE, body)
}

fn title(dossier: &Dossier) -> String {
    let report = dossier.report;
    let mut names = [&report.title].into_iter().chain(&report.crash_sentences);
    let name = names.find(|name| !name.trim().is_empty());
    words::shortened(name.map_or(dossier.name, String::as_str), LONGEST_TITLE)
}

fn header(dossier: &Dossier) -> Markup {
    let Dossier {
        found, report, app, ..
    } = dossier;
    let class = words::of_json(found.verdict);
    let other_version = dossier.other_version();
    let other_android = report.android.filter(|&api| api != found.profile.android);
    html! {
        header {
            p { span .badge.(class) { (words::verdict(found.verdict)) } }
            h1 dir="auto" { (title(dossier)) }
            p .lead { (found.reason) }
            @if let Some(failure) = &found.failure {
                p .failure {
                    strong { (words::headline(failure)) }
                    @if let Some(message) = words::detail(failure) {
                        span { (words::shortened(message, 600)) }
                    }
                }
            }
            dl .facts {
                div {
                    dt { "App" }
                    dd { bdi { (dossier.app_name()) } }
                    dd .muted {
                        (app.package)
                        @if let Some(code) = app.version_code { ", build " (code) }
                    }
                    @if let Some(version) = other_version { dd .muted { "Reported in " (version) } }
                }
                div {
                    dt { "Device" }
                    dd { (words::phone(&found.profile, dossier.device)) }
                    dd .muted { "API level " (found.profile.android) }
                    @if let Some(api) = other_android { dd .muted { "Reported on " (words::android(api)) } }
                }
                div {
                    dt { "Search" }
                    dd { (format!("{:.1} s, ", found.stats.seconds)) (words::count(found.stats.actions, "action")) }
                    dd .muted {
                        (words::count(found.stats.screens, "screen")) ", "
                        (words::count(found.stats.resets, "fresh install"))
                    }
                }
            }
        }
    }
}

fn other(finding: &Finding) -> Markup {
    let flow = &finding.flow.flow;
    html! {
        details {
            summary { (words::headline(&finding.failure)) }
            p .muted { "It does not fit the report, and is " (words::confirmation(finding.recurrence)) "." }
            ol {
                @for action in flow.actions() { li { (action) } }
                @if finding.flow_actions == 0 { li { "Open the app" } }
            }
            (trace::show(&finding.failure.trace))
            (script(flow))
        }
    }
}

fn gaps(dossier: &Dossier) -> Markup {
    let gaps = dossier.gaps();
    let is_blocked = dossier.found.verdict == Verdict::Inconclusive;
    let count = gaps.len() + dossier.limitations.len();
    html! {
        @if count > 0 {
            section #gaps {
                h2 { "Where this device differs from a phone" }
                @if is_blocked && dossier.device == "embedded" {
                    p { "A phone or an emulator may settle it: add " code { "--device adb" } " to the command." }
                }
                details open[is_blocked] {
                    summary { (words::count(count, "gap")) " of the device, not of the app" }
                    ul {
                        @for limitation in dossier.limitations { li { (limitation) } }
                        @for gap in gaps {
                            li {
                                (gap.what)
                                @if gap.fatal { " " span .tag.warn { "ended the app" } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn sources(dossier: &Dossier) -> Markup {
    html! {
        section #sources {
            h2 { @if dossier.flow().is_some() { "Flow and report" } @else { "Report" } }
            @if let Some(flow) = dossier.flow() { (script(flow)) }
            details {
                summary { "What the reporter wrote, in " bdi { (dossier.name) } }
                blockquote dir="auto" { (words::shortened(&dossier.report.text, LONGEST_REPORT)) }
                @if let Some(trace) = &dossier.report.trace { (trace::whole(&trace.to_string())) }
            }
        }
    }
}

fn script(flow: &Flow) -> Markup {
    html! {
        details {
            summary { "The Maestro flow" }
            p { "Save it as " code { "flow.yaml" } " and run " code { "reenact replay app.apk flow.yaml" } "." }
            pre tabindex="0" { (flow.to_yaml()) }
        }
    }
}
