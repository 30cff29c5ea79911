use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, html};
use reenact_search::Verdict;

use crate::Dossier;
use crate::film::{Mark, Picture};

/// The screen that each action met, and the last one.
pub fn gallery(dossier: &Dossier) -> Markup {
    let Dossier { film, found, .. } = dossier;
    let shots = film.shots.iter().enumerate();
    let shots: Vec<_> = shots
        .filter_map(|(index, shot)| Some((index, shot, shot.picture.as_ref()?)))
        .collect();
    let left_out = film.shots.len() - shots.len();
    let ending = match found.flow {
        Some(_) => "The last screen",
        None => "The furthest point reached",
    };
    html! {
        @if !shots.is_empty() || film.end.is_some() || film.flaw.is_some() {
            section #pictures {
                h2 { "Screens" }
                @if let Some(flaw) = &film.flaw { p .muted { (flaw) } }
                @if left_out > 0 { p .muted { "No picture was taken of " (left_out) " of the actions." } }
                div .gallery {
                    @for (index, shot, picture) in shots {
                        @let caption = format!("{}. {}", index + 1, shot.action);
                        @let is_fatal = index + 1 == film.shots.len() && film.flaw.is_none() && dossier.crash().is_some();
                        (figure(&format!("shot-{index}"), picture, shot.mark, &caption, html! {
                            @if let Some(origin) = dossier.origin(index) { " " span .tag { (origin) } }
                            @if is_fatal { " " span .tag.bad { "the app fails here" } }
                        }))
                    }
                    @if let Some(end) = &film.end { (figure("end", end, None, ending, html! {})) }
                }
            }
        }
    }
}

/// For a fault that leaves no stack trace: the screens on both sides of the action that shows it.
pub fn evidence(dossier: &Dossier) -> Markup {
    let Dossier { film, found, .. } = dossier;
    let is_for_a_person = found.verdict == Verdict::StepsCompleted;
    let pair = found.before.and_then(|index| {
        let shot = film.shots.get(index)?;
        Some((index, shot, shot.picture.as_ref()?, film.after(index)?))
    });
    html! {
        @if let Some((index, shot, before, after)) = pair {
            section #evidence {
                h2 { "Before and after" }
                @if is_for_a_person {
                    p { "No check can tell whether this is the reported fault. Compare the screens with the report:" }
                    blockquote dir="auto" { (crate::words::shortened(&dossier.report.text, 1200)) }
                }
                div .gallery.pair {
                    @let caption = format!("Before action {}: {}", index + 1, shot.action);
                    (figure("before", before, shot.mark, &caption, html! {}))
                    (figure("after", after, None, "After it", html! {}))
                }
            }
        }
    }
}

/// The picture is a popover that also shows while closed, so that enlarging needs no second copy.
fn figure(id: &str, picture: &Picture, mark: Option<Mark>, caption: &str, tags: Markup) -> Markup {
    let (width, height) = (picture.width, picture.height);
    let source = format!(
        "data:image/png;base64,{}",
        BASE64_STANDARD.encode(&picture.png)
    );
    html! {
        figure .wide[width > height] style=(format!("--ratio: calc({width} / {height})")) {
            div .frame {
                div .shot id=(id) popover {
                    img src=(source) width=(width) height=(height) alt=(format!("Screen: {caption}"));
                    @if let Some(mark) = mark {
                        svg viewBox=(format!("0 0 {width} {height}")) aria-hidden="true" {
                            g .halo { (shape(mark, width.min(height))) }
                            g .mark { (shape(mark, width.min(height))) }
                        }
                    }
                }
                button popovertarget=(id) aria-label=(format!("Enlarge: {caption}")) {}
            }
            figcaption { (caption) (tags) }
        }
    }
}

fn shape(mark: Mark, short_side: u32) -> Markup {
    let (finger, gap) = (short_side / 24, short_side as i32 / 60);
    html! {
        @match mark {
            Mark::Widget(it) => {
                rect x=(it.left.saturating_sub(gap)) y=(it.top.saturating_sub(gap)) rx=(gap)
                    width=(it.width().saturating_add(2 * gap))
                    height=(it.height().saturating_add(2 * gap)) {}
            }
            Mark::Spot(at) => circle cx=(at.x) cy=(at.y) r=(finger) {},
            Mark::Stroke(from, to) => {
                circle cx=(from.x) cy=(from.y) r=(finger) {}
                line x1=(from.x) y1=(from.y) x2=(to.x) y2=(to.y) {}
            }
        }
    }
}
