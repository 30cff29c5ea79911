use maud::{Markup, html};

use crate::{Dossier, story};

pub fn table(dossier: &Dossier) -> Markup {
    let found = dossier.found;
    let rows = story::rows(&found.steps, &found.actions);
    let title = match (&found.flow, &found.furthest) {
        (None, Some(_)) => "Steps, to the furthest point reached",
        _ => "Steps",
    };
    html! {
        section #steps {
            h2 { (title) }
            @if !rows.is_empty() {
                table .steps {
                    thead { tr {
                        th scope="col" { "The reporter wrote" }
                        th scope="col" { "Performed on a fresh install" }
                    } }
                    tbody { @for row in &rows { (line(dossier, row)) } }
                }
            } @else if found.flow.is_some() {
                p { "Open the app on a fresh install." }
            } @else {
                p { "The report gives no steps." }
            }
        }
    }
}

fn line(dossier: &Dossier, row: &story::Row) -> Markup {
    let found = dossier.found;
    let step = row.step.map(|step| &found.steps[step]);
    let mut origins: Vec<_> = row
        .actions
        .clone()
        .filter_map(|it| dossier.origin(it))
        .collect();
    origins.dedup();
    html! {
        tr {
            td {
                @match step {
                    Some(step) => q dir="auto" { (step.text) },
                    None => @for origin in origins { span .tag { (origin) } },
                }
            }
            td {
                @if !row.actions.is_empty() {
                    ol start=(row.actions.start + 1) {
                        @for action in &found.actions[row.actions.clone()] { li { (action.text) } }
                    }
                } @else if step.is_some_and(|step| step.matched) {
                    span .muted {
                        @if dossier.is_miss() { "Done, with no action shown here" }
                        @else { "Needs no action of its own" }
                    }
                } @else if dossier.is_miss() {
                    span .tag.warn { "not done" }
                } @else {
                    span .muted { "Not needed" }
                }
            }
        }
    }
}
