//! The index page: the failures with their matrices, then the reports by topic.

use std::collections::{BTreeSet, HashMap};

use maud::{Markup, html};
use reenact_page::{document, words};
use reenact_report::reviews::Complaint;

use super::{CSV, JSON, JUNIT};
use crate::Triage;
use crate::record::Presence;
use crate::result::{Cell, Group, Report};

const MOST_UNFOLDED: usize = 12;
const LONGEST_TEXT: usize = 400;
const LONGEST_EXCERPT: usize = 110;
const ROWS_PER_BLOCK: usize = 50;
/// Of a list that no search stands behind. The CSV has them all.
const MOST_LISTED: usize = 2000;

pub fn page(triage: &Triage) -> String {
    let stats = &triage.stats;
    let (searched, omitted): (Vec<_>, Vec<_>) =
        triage.reports.iter().partition(|it| it.subject.is_some());
    let omitted: Vec<_> = omitted
        .into_iter()
        .filter(|it| it.complaint.is_some())
        .collect();
    let packages: BTreeSet<_> = searched
        .iter()
        .filter_map(|it| Some(it.subject?.package))
        .collect();
    let title = match Vec::from_iter(&packages)[..] {
        [] => "Triage".into(),
        [only] => format!("Triage of {only}"),
        _ => format!("Triage of {} apps", packages.len()),
    };
    let mut explained: HashMap<_, Vec<_>> = HashMap::new();
    let mut open = Vec::new();
    for report in searched {
        match report.search.as_ref().and_then(|it| it.group) {
            Some(group) => explained.entry(group).or_default().push(report),
            None => open.push(report),
        }
    }
    let (reported, unreported): (Vec<_>, Vec<_>) =
        triage.groups.iter().partition(|it| !it.reports.is_empty());
    let names_app = packages.len() > 1;
    let figures = [
        ("Reports", stats.reports),
        ("Crashes", stats.crashes),
        ("Hangs", stats.hangs),
        ("Other bugs", stats.other_bugs),
        ("Reproduced", stats.reproduced),
        ("Distinct failures", triage.groups.len()),
    ];
    let body = html! {
        header {
            h1 { (title) }
            dl.facts { @for (name, figure) in figures { div { dt { (name) } dd.figure { (figure) } } } }
            @if stats.pending > 0 {
                p { span.tag.warn { "Unfinished" } " A search is still due for " (words::count(stats.pending, "report")) "." }
            }
        }
        main {
            section {
                h2 { "Failures that explain reports" }
                @if reported.is_empty() { p.muted { "No report was reproduced." } }
                @for group in reported { (failure(group, &explained[&group.id], names_app)) }
            }
            @if !unreported.is_empty() {
                section {
                    h2 { "Failures met on the way" }
                    p.muted { "Each is confirmed, but no search could tie it to a report." }
                    @for group in unreported { (failure(group, &[], names_app)) }
                }
            }
            @if !open.is_empty() {
                section {
                    h2 { "Reports that were not reproduced" }
                    p.muted { "Those that say the same are together, the most informative topic first." }
                    @for same in open.chunk_by(|one, next| one.subject == next.subject) { (topic(same, names_app)) }
                }
            }
            (not_searched(triage, &omitted))
        }
        footer.muted {
            "Every report is in " a href=(CSV) { (CSV) } " and " a href=(JSON) { (JSON) } ". "
            a href=(JUNIT) { (JUNIT) } " is for CI servers."
        }
    };
    document(&title, include_str!("../../data/index.css"), body)
}

fn failure(group: &Group, reports: &[&Report], names_app: bool) -> Markup {
    let span = group.span();
    let actions = html! {
        ol {
            @for action in group.actions { li { (action) } }
            @if group.actions.is_empty() { li { "Open the app" } }
        }
    };
    let doubts = group.matrix.iter();
    let doubts = Vec::from_iter(doubts.filter(|it| it.outcome > Some(Presence::NotAffected)));
    html! {
        article id={ "group-" (group.id) } {
            h3 { (group.id) ". " (words::headline(group.failure)) }
            p.muted {
                @if names_app { (group.package) " · " }
                @if !reports.is_empty() { (words::count(reports.len(), "report")) " · " }
                @if !span.is_empty() { (span) " · " }
                @if group.flaky { "flaky · " }
                @if !group.minimal { "not shortened in the time given · " }
                a href=(group.flow.relative()) { "Flow" }
                @if !reports.is_empty() { " · " a href=(group.page.relative()) { "Page with pictures" } }
            }
            div.ways {
                @if group.actions.len() > MOST_UNFOLDED {
                    details { summary { (words::count(group.actions.len(), "action")) } (actions) }
                } @else { (actions) }
                (matrix(&group.matrix))
            }
            @if !doubts.is_empty() {
                details {
                    summary { "Where the flow did not decide" }
                    ul { @for cell in doubts { li { (cell.version) " on " (words::android(cell.android)) ": " (cell.reason) } } }
                }
            }
            @if !group.failure.trace.is_empty() {
                details { summary { "Stack trace" } pre tabindex="0" { (group.failure.trace) } }
            }
            @if !reports.is_empty() {
                details { summary { (words::count(reports.len(), "report")) } (rows(reports)) }
            }
        }
    }
}

fn matrix(cells: &[Cell]) -> Markup {
    let androids: BTreeSet<_> = cells.iter().map(|it| it.android).collect();
    html! {
        div.matrix { table {
            tr { th scope="col" { "Version" } @for &api in &androids { th scope="col" { (words::android(api)) } } }
            @for row in cells.chunks(androids.len().max(1)) {
                tr {
                    th scope="row" title=(row[0].apk) { (row[0].version) }
                    @for cell in row {
                        @let outcome = words::of_json(cell.outcome);
                        td { span.tag.(outcome) title=(cell.reason) {
                            (Presence::words(cell.outcome))
                        } }
                    }
                }
            }
        } }
    }
}

fn topic(reports: &[&Report], names_app: bool) -> Markup {
    let first = reports[0];
    html! {
        details {
            summary {
                (verdict(first)) " "
                @if let Some(subject) = first.subject {
                    b { (cut(subject.topic, LONGEST_EXCERPT)) }
                    span.muted {
                        " · " (words::count(reports.len(), "report"))
                        @if names_app { " · " (subject.package) }
                    }
                }
            }
            p.muted { (first.reason) }
            (rows(reports))
        }
    }
}

fn not_searched(triage: &Triage, omitted: &[&Report]) -> Markup {
    let mut omitted = omitted.to_vec();
    omitted.sort_by_key(|it| it.reason);
    let more = |count: usize| html! { @if count > MOST_LISTED { p.muted { "Only the first " (MOST_LISTED) " are shown." } } };
    html! {
        @if !omitted.is_empty() || !triage.bad_rows.is_empty() {
            section {
                h2 { "Not searched for" }
                @for same in omitted.chunk_by(|one, next| one.reason == next.reason) {
                    details {
                        summary { b { (words::count(same.len(), "report")) } " · " (same[0].reason) }
                        (more(same.len()))
                        (rows(&same[..same.len().min(MOST_LISTED)]))
                    }
                }
                @if !triage.bad_rows.is_empty() {
                    details {
                        summary { b { (words::count(triage.bad_rows.len(), "bad row")) } }
                        (more(triage.bad_rows.len()))
                        ul { @for fault in triage.bad_rows.iter().take(MOST_LISTED) { li { (fault) } } }
                    }
                }
            }
        }
    }
}

fn rows(reports: &[&Report]) -> Markup {
    html! { @for block in reports.chunks(ROWS_PER_BLOCK) { ul.rows { @for report in block { (row(report)) } } } }
}

fn row(report: &Report) -> Markup {
    html! {
        li {
            p dir="auto" { (cut(&report.text, LONGEST_TEXT)) }
            p.muted {
                @match report.url {
                    Some(url) if url.starts_with("http") => a href=(url) rel="noreferrer" { (report.id) },
                    _ => (report.id),
                }
                @if report.complaint == Some(Complaint::Hang) { " · hang" }
                @if let Some(stars) = report.stars { " · " (words::count(stars.into(), "star")) }
                @if let Some(date) = report.date { " · " (date) }
                @if let Some(search) = &report.search {
                    " · " a href=(search.page.relative()) { (report.verdict.map_or("", words::verdict)) }
                    " in " (search.version) " on " (words::android(search.android))
                    @if let Some(other) = search.same_as { ", as searched for " (other) }
                }
            }
        }
    }
}

fn verdict(report: &Report) -> Markup {
    html! { span.tag.(words::of_json(report.verdict)) { (report.verdict.map_or("Pending", words::verdict)) } }
}

fn cut(text: &str, longest: usize) -> String {
    words::shortened(&words::one_line(text), longest)
}
