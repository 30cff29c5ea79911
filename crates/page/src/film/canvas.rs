//! Pixels, and the few shapes that the animation draws. What falls outside is cut off.

use std::io::Cursor;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use reenact_device::{Bounds, Point};

pub type Colour = [u8; 3];

pub const LETTER_WIDTH: i32 = get_raster_width(FontWeight::Bold, RasterHeight::Size16) as i32;
pub const LETTER_HEIGHT: i32 = RasterHeight::Size16.val() as i32;
const LONGEST_SIDE: u32 = 8192;

#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<Colour>,
}

/// The width and height of a PNG file that could be a display.
pub fn size(png: &[u8]) -> Option<(u32, u32)> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    let (width, height) = decoder.read_header_info().ok()?.size();
    (width.max(height) <= LONGEST_SIDE).then_some((width, height))
}

pub fn has_letter(letter: char) -> bool {
    get_raster(letter, FontWeight::Bold, RasterHeight::Size16).is_some()
}

impl Canvas {
    pub fn new(width: i32, height: i32, colour: Colour) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; (width * height) as usize],
        }
    }

    pub fn from_png(png: &[u8]) -> Option<Self> {
        let (width, height) = size(png)?;
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let samples = reader.next_frame(&mut bytes).ok()?.color_type.samples();
        let colour = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        };
        Some(Self {
            width: width as i32,
            height: height as i32,
            pixels: bytes.chunks_exact(samples).map(colour).collect(),
        })
    }

    pub fn to_png(&self) -> Option<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().ok()?;
        writer.write_image_data(self.pixels.as_flattened()).ok()?;
        writer.finish().ok()?;
        Some(file)
    }

    /// Each pixel is the mean of a square with this side.
    pub fn shrunk(&self, side: i32) -> Self {
        let mut small = Self::new(self.width / side, self.height / side, [0; 3]);
        let (side, width) = (side as usize, self.width as usize);
        let rows = small.pixels.chunks_exact_mut(small.width.max(1) as usize);
        for (row, band) in rows.zip(self.pixels.chunks_exact(width * side)) {
            let mut sums = vec![[0; 3]; row.len()];
            for line in band.chunks_exact(width) {
                for (sum, part) in sums.iter_mut().zip(line.chunks_exact(side)) {
                    for &[red, green, blue] in part {
                        sum[0] += usize::from(red);
                        sum[1] += usize::from(green);
                        sum[2] += usize::from(blue);
                    }
                }
            }
            for (pixel, sum) in row.iter_mut().zip(sums) {
                *pixel = sum.map(|sum| (sum / (side * side)) as u8);
            }
        }
        small
    }

    pub fn paste(&mut self, other: &Self, at: Point) {
        let area = Bounds {
            left: at.x,
            top: at.y,
            right: at.x + other.width,
            bottom: at.y + other.height,
        };
        self.paint(area, |x, y, pixel| {
            *pixel = other.pixels[((y - at.y) * other.width + x - at.x) as usize];
        });
    }

    pub fn fill(&mut self, area: Bounds, colour: Colour, opacity: u8) {
        self.paint(area, |_, _, pixel| blend(pixel, colour, opacity));
    }

    /// A line of this thickness just inside `area`.
    pub fn outline(&mut self, area: Bounds, thickness: i32, colour: Colour) {
        let inside = grown(area, -thickness);
        self.paint(area, |x, y, pixel| {
            if !inside.contains(Point { x, y }) {
                *pixel = colour;
            }
        });
    }

    pub fn disc(&mut self, centre: Point, radius: i32, colour: Colour) {
        self.paint(grown(spanning(centre, centre), radius), |x, y, pixel| {
            if (x - centre.x).pow(2) + (y - centre.y).pow(2) < radius.pow(2) {
                *pixel = colour;
            }
        });
    }

    /// One line. A letter that the font lacks is left blank.
    pub fn write(&mut self, text: &str, at: Point, colour: Colour) {
        for (letter, index) in text.chars().zip(0..) {
            let Some(raster) = get_raster(letter, FontWeight::Bold, RasterHeight::Size16) else {
                continue;
            };
            let left = at.x + index * LETTER_WIDTH;
            let area = Bounds {
                left,
                top: at.y,
                right: left + LETTER_WIDTH,
                bottom: at.y + LETTER_HEIGHT,
            };
            self.paint(area, |x, y, pixel| {
                let ink = raster.pixel((x - left) as usize, (y - at.y) as usize);
                blend(pixel, colour, ink.unwrap_or(0));
            });
        }
    }

    fn paint(&mut self, area: Bounds, mut brush: impl FnMut(i32, i32, &mut Colour)) {
        for y in area.top.max(0)..area.bottom.min(self.height) {
            for x in area.left.max(0)..area.right.min(self.width) {
                brush(x, y, &mut self.pixels[(y * self.width + x) as usize]);
            }
        }
    }
}

pub fn spanning(top_left: Point, bottom_right: Point) -> Bounds {
    Bounds {
        left: top_left.x,
        top: top_left.y,
        right: bottom_right.x,
        bottom: bottom_right.y,
    }
}

pub fn grown(area: Bounds, by: i32) -> Bounds {
    Bounds {
        left: area.left - by,
        top: area.top - by,
        right: area.right + by,
        bottom: area.bottom + by,
    }
}

fn blend(pixel: &mut Colour, colour: Colour, opacity: u8) {
    let opacity = u16::from(opacity);
    for (old, new) in pixel.iter_mut().zip(colour) {
        *old = ((u16::from(*old) * (255 - opacity) + u16::from(new) * opacity) / 255) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_survives_its_file_and_shrinks_to_the_mean() {
        let mut canvas = Canvas::new(5, 2, [0, 100, 200]);
        canvas.fill(grown(Bounds::default(), 1), [200, 100, 0], 255);
        let read = Canvas::from_png(&canvas.to_png().unwrap()).unwrap();
        assert_eq!(read.pixels, canvas.pixels);
        assert_eq!(read.shrunk(2).pixels, [[50, 100, 150], [0, 100, 200]]);
        assert!(read.shrunk(9).pixels.is_empty());
        assert!(Canvas::from_png(b"no picture").is_none());
    }
}
