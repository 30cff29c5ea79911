//! A film as a GIF file, which issue trackers show in place.

use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use reenact_device::{Bounds, Point};

use super::canvas::{Canvas, Colour, LETTER_HEIGHT, LETTER_WIDTH, grown, has_letter, spanning};
use super::{Film, Mark, Picture};
use crate::words::one_line;

const LONGEST_SIDE: u32 = 640;
const CAPTION_LINES: usize = 3;
const MARGIN: i32 = 8;
const CAPTION_HEIGHT: i32 = CAPTION_LINES as i32 * LETTER_HEIGHT + 2 * MARGIN;
/// In hundredths of a second.
const ACTION_DELAY: u16 = 140;
const END_DELAY: u16 = 300;
/// The palette is learnt from one pixel in so many.
const SAMPLING: usize = 19;

const BACKDROP: Colour = [28, 31, 38];
const WHITE: Colour = [255; 3];
const MARK: Colour = [255, 45, 135];
const ALARM: Colour = [179, 38, 30];

struct Still {
    screen: Canvas,
    caption: String,
    bar: Colour,
    delay: u16,
}

impl Film {
    /// `ending` is the caption of the last frame.
    pub(crate) fn gif(&self, ending: &str, has_failed: bool) -> Option<Vec<u8>> {
        let mut stills = Vec::new();
        for (shot, number) in self.shots.iter().zip(1..) {
            let screen = shot.picture.as_ref().and_then(|it| draw(it, shot.mark));
            stills.extend(screen.map(|screen| Still {
                screen,
                caption: format!("{number}. {}", shot.action),
                bar: BACKDROP,
                delay: ACTION_DELAY,
            }));
        }
        let dimmed = || {
            let mut screen = stills.last()?.screen.clone();
            screen.fill(whole(&screen), BACKDROP, 170);
            Some(screen)
        };
        let screen = self.end.as_ref().and_then(|end| draw(end, None));
        let screen = screen.or_else(dimmed)?;
        // A replay that went otherwise cannot vouch for the ending.
        if self.flaw.is_none() {
            stills.push(Still {
                screen,
                caption: ending.into(),
                bar: if has_failed { ALARM } else { BACKDROP },
                delay: END_DELAY,
            });
        }
        encode(&stills)
    }
}

fn whole(canvas: &Canvas) -> Bounds {
    Bounds {
        right: canvas.width,
        bottom: canvas.height,
        ..Bounds::default()
    }
}

fn draw(picture: &Picture, mark: Option<Mark>) -> Option<Canvas> {
    let full = Canvas::from_png(&picture.png)?;
    let longest = full.width.max(full.height) as u32;
    let mut screen = full.shrunk(longest.div_ceil(LONGEST_SIDE) as i32);
    let width = screen.width;
    let place = |x: i32, y: i32| {
        let scale = |at: i32, end: u32| at.clamp(0, end as i32) * width / picture.width as i32;
        Point {
            x: scale(x, picture.width),
            y: scale(y, picture.height),
        }
    };
    match mark {
        Some(Mark::Widget(it)) => {
            let area = spanning(place(it.left, it.top), place(it.right, it.bottom));
            screen.outline(grown(area, 6), 5, WHITE);
            screen.outline(grown(area, 5), 3, MARK);
        }
        Some(Mark::Spot(at)) => finger(&mut screen, place(at.x, at.y)),
        Some(Mark::Stroke(from, to)) => {
            let (from, to) = (place(from.x, from.y), place(to.x, to.y));
            let length = (to.x - from.x).abs().max((to.y - from.y).abs());
            for done in 0..length {
                let x = from.x + (to.x - from.x) * done / length;
                let y = from.y + (to.y - from.y) * done / length;
                screen.disc(Point { x, y }, 3, MARK);
            }
            finger(&mut screen, from);
        }
        None => {}
    }
    Some(screen)
}

fn finger(screen: &mut Canvas, at: Point) {
    screen.disc(at, 12, WHITE);
    screen.disc(at, 10, MARK);
}

fn encode(stills: &[Still]) -> Option<Vec<u8>> {
    let width = stills.iter().map(|it| it.screen.width).max()?;
    let top = stills.iter().map(|it| it.screen.height).max()?;
    let (file_width, file_height) = (width as u16, (top + CAPTION_HEIGHT) as u16);
    let mut encoder = Encoder::new(Vec::new(), file_width, file_height, &[]).ok()?;
    encoder.set_repeat(Repeat::Infinite).ok()?;
    for still in stills {
        let mut canvas = Canvas::new(width, file_height.into(), BACKDROP);
        let centred = Point {
            x: (width - still.screen.width) / 2,
            y: (top - still.screen.height) / 2,
        };
        canvas.paste(&still.screen, centred);
        let bar = Bounds {
            top,
            ..whole(&canvas)
        };
        canvas.fill(bar, still.bar, u8::MAX);
        let columns = ((width - 2 * MARGIN) / LETTER_WIDTH).max(1);
        for (line, row) in caption(&still.caption, columns as usize).iter().zip(0..) {
            let y = top + MARGIN + row * LETTER_HEIGHT;
            canvas.write(line, Point { x: MARGIN, y }, WHITE);
        }
        let (palette, indices) = quantise(&canvas.pixels);
        let mut frame = Frame::from_palette_pixels(file_width, file_height, indices, palette, None);
        frame.delay = still.delay;
        encoder.write_frame(&frame).ok()?;
    }
    encoder.into_inner().ok()
}

/// A palette, and each pixel's index in it. Screens are mostly flat, so a run is looked up once.
fn quantise(pixels: &[Colour]) -> (Vec<u8>, Vec<u8>) {
    let opaque = |&[red, green, blue]: &Colour| [red, green, blue, u8::MAX];
    let samples: Vec<_> = pixels.iter().step_by(SAMPLING).map(opaque).collect();
    let palette = NeuQuant::new(1, 256, samples.as_flattened());
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|one, next| one == next) {
        let index = palette.index_of(&opaque(&run[0])) as u8;
        indices.resize(indices.len() + run.len(), index);
    }
    (palette.color_map_rgb(), indices)
}

/// The font has Latin letters only. A run of others becomes dots; the outline shows the target.
fn caption(text: &str, columns: usize) -> Vec<String> {
    let letters: Vec<_> = one_line(text).chars().collect();
    let runs = letters.chunk_by(|one, next| has_letter(*one) == has_letter(*next));
    let runs = runs.map(|run| if has_letter(run[0]) { run } else { &['.'; 3] });
    let letters: Vec<char> = runs.flatten().copied().collect();
    let (mut lines, mut rest) = (Vec::new(), &letters[..]);
    while !rest.is_empty() && lines.len() < CAPTION_LINES {
        let space = rest
            .get(..=columns)
            .and_then(|line| line.iter().rposition(|&it| it == ' '));
        let space = space.filter(|_| lines.len() + 1 < CAPTION_LINES);
        let (line, after) = rest.split_at(space.unwrap_or(columns.min(rest.len())));
        lines.push(line.iter().collect());
        rest = after.strip_prefix(&[' ']).unwrap_or(after);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::super::Shot;
    use super::*;

    #[test]
    fn a_caption_wraps_and_has_dots_for_other_scripts() {
        assert_eq!(caption("2. Tap \"设置\"\nné", 8), ["2. Tap", "\"...\" né"]);
    }

    #[test]
    fn frames_fit_both_orientations_and_any_mark() {
        let far = Point {
            x: i32::MAX,
            y: i32::MIN,
        };
        let shot = |width, height, mark| Shot {
            action: "Tap".into(),
            picture: Picture::new(Canvas::new(width, height, WHITE).to_png().unwrap()),
            mark: Some(mark),
        };
        let film = Film {
            shots: vec![
                shot(40, 80, Mark::Stroke(Point::default(), far)),
                shot(80, 40, Mark::Widget(spanning(far, far))),
            ],
            ..Film::default()
        };
        let file = film.gif("The end", true).unwrap();
        let decoder = gif::Decoder::new(&file[..]).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (80, 144));
        assert_eq!(decoder.into_iter().map(Result::unwrap).count(), 3);
        assert!(Film::default().gif("The end", true).is_none());
    }
}
