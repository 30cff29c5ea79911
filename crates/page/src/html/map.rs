//! The screens that the search saw, as a tree.

use maud::{Markup, html};
use reenact_device::Surface;
use reenact_search::ScreenMap;

use crate::words;

const LONGEST_TITLE: usize = 60;

pub fn show(map: &ScreenMap, furthest: Option<usize>) -> Markup {
    html! {
        @if !map.screens.is_empty() {
            section #map {
                h2 { "Screens seen" }
                p .muted { "Each hangs from the screen that first led to it." }
                div .map tabindex="0" role="group" aria-label="Map of the screens" {
                    (branch(map, None, furthest))
                }
            }
        }
    }
}

fn branch(map: &ScreenMap, parent: Option<usize>, furthest: Option<usize>) -> Markup {
    let screens = map.screens.iter().enumerate();
    let children: Vec<_> = screens
        .filter(|(_, screen)| screen.way.as_ref().map(|way| way.0) == parent)
        .collect();
    html! {
        @if !children.is_empty() {
            ul {
                @for (index, screen) in children {
                    li {
                        div {
                            bdi .screen.furthest[furthest == Some(index)] title=(screen.activity) {
                                @if screen.title.is_empty() { "Untitled" }
                                (words::shortened(&screen.title, LONGEST_TITLE))
                            }
                            @if furthest == Some(index) { " " span .tag.warn { "furthest point" } }
                            " "
                            small .muted {
                                (kind(screen.surface))
                                @if let Some((_, action)) = &screen.way { (action) " · " }
                                (words::count(screen.visits, "visit"))
                            }
                        }
                        (branch(map, Some(index), furthest))
                    }
                }
            }
        }
    }
}

fn kind(surface: Surface) -> &'static str {
    match surface {
        Surface::Activity | Surface::Home => "",
        Surface::Dialog => "dialog · ",
        Surface::Popup => "menu · ",
        Surface::System => "system · ",
        Surface::OtherApp => "other app · ",
    }
}
