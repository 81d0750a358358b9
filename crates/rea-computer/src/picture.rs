//! A still of the screen.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, imageops};

/// A screenshot, or a part of one.
#[derive(Debug, Clone)]
pub struct Picture(pub(crate) RgbImage);

impl Picture {
    /// Reads a PNG file.
    pub fn of_png(file: &[u8]) -> Option<Self> {
        image::load_from_memory(file).ok().map(|image| Self(image.into_rgb8()))
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// The part from a left and a top up to, but not including, a right and a bottom.
    pub fn crop(&self, [left, top, right, bottom]: [u32; 4]) -> Self {
        Self(imageops::crop_imm(&self.0, left, top, right - left, bottom - top).to_image())
    }

    /// Scaled to fill as much of the screen as it can, in the same proportions.
    pub fn enlarged(&self) -> Self {
        let [width, height] = crate::SCREEN.map(u32::from);
        let [own_width, own_height] = self.size();
        let scale = (f64::from(width) / f64::from(own_width)).min(f64::from(height) / f64::from(own_height));
        let [width, height] = self.size().map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        Self(imageops::resize(&self.0, width, height, imageops::CatmullRom))
    }

    /// As a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Level(2), FilterType::Up);
        self.0.write_with_encoder(encoder).expect("an RGB image can be written to memory");
        file
    }

    /// As a JPEG file, of a quality from 1 to 100.
    pub fn jpeg(&self, quality: u8) -> Vec<u8> {
        let mut file = Vec::new();
        let encoded = JpegEncoder::new_with_quality(&mut file, quality).encode_image(&self.0);
        encoded.expect("an RGB image can be written to memory");
        file
    }
}
