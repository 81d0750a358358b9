//! Screenshots: cropping, scaling and encoding them.

use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, imageops};
use rea_evidence::ScreenSize;

/// A screenshot, or a part of one.
#[derive(Debug, Clone)]
pub struct Picture(pub(crate) RgbImage);

impl Picture {
    /// Returns a black picture of a screen's size.
    pub fn blank(screen: ScreenSize) -> Self {
        Self(RgbImage::new(screen.width.into(), screen.height.into()))
    }

    /// Reads a PNG file.
    pub fn of_png(file: &[u8]) -> Option<Self> {
        image::load_from_memory(file).ok().map(|image| Self(image.into_rgb8()))
    }

    /// Reads the width and the height of a PNG file, and not its pixels.
    pub fn size_of_file(file: &Path) -> Option<[u32; 2]> {
        image::image_dimensions(file).ok().map(Into::into)
    }

    /// Returns the picture's width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// Returns the part of the picture in a box. The right and bottom edges are not included.
    pub fn crop(&self, [left, top, right, bottom]: [u32; 4]) -> Self {
        Self(imageops::crop_imm(&self.0, left, top, right - left, bottom - top).to_image())
    }

    /// Returns the picture scaled to fill as much of `screen` as it can, keeping its proportions.
    pub fn enlarged(&self, screen: ScreenSize) -> Self {
        let [screen_width, screen_height] = screen.sides().map(f64::from);
        let [width, height] = self.size().map(f64::from);
        let scale = (screen_width / width).min(screen_height / height);
        let [width, height] = self.size().map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        Self(imageops::resize(&self.0, width, height, imageops::CatmullRom))
    }

    /// Encodes the picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Level(2), FilterType::Up);
        self.0.write_with_encoder(encoder).expect("an RGB image can be written to memory");
        file
    }

    /// Encodes the picture as a JPEG file, with a quality from 1 to 100.
    pub fn jpeg(&self, quality: u8) -> Vec<u8> {
        let mut file = Vec::new();
        let encoded = JpegEncoder::new_with_quality(&mut file, quality).encode_image(&self.0);
        encoded.expect("an RGB image can be written to memory");
        file
    }
}
