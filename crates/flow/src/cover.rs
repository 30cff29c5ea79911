//! Paints over the places of a screenshot where a secret may show.

use std::error::Error;
use std::io::Cursor;

use reenact_device::{Bounds, Screen, Surface, Widget};

const GREY: u8 = 0x60;

/// The widgets that masking changed, and whatever the screen does not describe.
pub fn places(bare: &Screen, masked: &Screen, has_secret_toast: bool) -> Vec<Bounds> {
    let display = bare.display;
    let pairs = bare.widgets.iter().zip(&masked.widgets);
    let changed: Vec<_> = pairs.filter(|(bare, masked)| bare != masked).collect();
    let mut places: Vec<_> = changed.iter().map(|(it, _)| it.bounds).collect();
    // Toasts lie there, and so does a keyboard, which repeats the word that is being typed.
    if has_secret_toast || changed.iter().any(|(it, _)| it.focused) {
        let top = display.center().y;
        places.push(Bounds { top, ..display });
    }
    let is_wide = |root: &Widget| root.bounds.width() >= display.width() * 9 / 10;
    if bare.surface == Surface::Activity && bare.widgets.first().is_some_and(is_wide) {
        return places;
    }
    // Another window shows around a dialog or a menu, and through its clear margins.
    match labelled_area(bare) {
        None => places.push(display),
        Some(kept) => places.extend([
            Bounds {
                bottom: kept.top,
                ..display
            },
            Bounds {
                top: kept.bottom,
                ..display
            },
            Bounds {
                right: kept.left,
                ..display
            },
            Bounds {
                left: kept.right,
                ..display
            },
        ]),
    }
    places
}

/// The rectangle around every text and field.
fn labelled_area(screen: &Screen) -> Option<Bounds> {
    let labelled = screen.widgets.iter();
    let labelled = labelled.filter(|it| !it.text.is_empty() || it.input.is_some());
    labelled.map(|it| it.bounds).reduce(|one, other| Bounds {
        left: one.left.min(other.left),
        top: one.top.min(other.top),
        right: one.right.max(other.right),
        bottom: one.bottom.max(other.bottom),
    })
}

pub fn paint(file: Vec<u8>, display: Bounds, places: &[Bounds]) -> Result<Vec<u8>, Box<dyn Error>> {
    if places.is_empty() {
        return Ok(file);
    }
    if display.width() <= 0 || display.height() <= 0 {
        return Err("the screen has no size".into());
    }
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    let pixel = match frame.color_type.samples() {
        1 => &[GREY][..],
        2 => &[GREY, u8::MAX],
        3 => &[GREY; 3],
        _ => &[GREY, GREY, GREY, u8::MAX],
    };
    let scale = |at: i32, whole: i32, pixels: u32| {
        at.clamp(0, whole) as usize * pixels as usize / whole as usize
    };
    for place in places {
        let [left, right] =
            [place.left, place.right].map(|x| scale(x, display.width(), frame.width));
        let [top, bottom] =
            [place.top, place.bottom].map(|y| scale(y, display.height(), frame.height));
        let stripe = pixel.repeat(right.saturating_sub(left));
        for row in top..bottom {
            let start = row * frame.line_size + left * pixel.len();
            bytes[start..start + stripe.len()].copy_from_slice(&stripe);
        }
    }
    let mut covered = Vec::new();
    let mut encoder = png::Encoder::new(&mut covered, frame.width, frame.height);
    encoder.set_color(frame.color_type);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes[..frame.buffer_size()])?;
    writer.finish()?;
    Ok(covered)
}
