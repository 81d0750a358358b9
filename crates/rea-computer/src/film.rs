//! Filming computers: an MP4 of everything, through ffmpeg, and a short GIF of one stretch.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use image::{RgbImage, imageops};
use rea_core::{Error, ErrorKind, IoContext};
use rea_evidence::{Point, ScreenSize};

use crate::computer::Computer;
use crate::screen::Screen;
use crate::system::System;

/// The time between two frames of the video.
const FRAME: Duration = Duration::from_millis(100);
/// The most frames in a GIF. Each time that it reaches this many, every other frame is dropped.
const MOST_GIF_FRAMES: usize = 40;
/// The longest that a GIF shows any frame but its last, in hundredths of a second.
const LONGEST_GIF_DELAY: u16 = 80;
/// How long a GIF shows its last frame, in hundredths of a second.
const LAST_GIF_DELAY: u16 = 250;

/// An instruction to the thread that films.
enum Cue {
    Follow(Weak<Computer>),
    Highlight(bool),
}

/// What was filmed.
#[derive(Debug)]
pub struct Footage {
    /// Why the MP4 was not written. `None` if it was written.
    pub no_video: Option<String>,
    /// The highlighted stretch as a GIF file, if a stretch was highlighted.
    pub gif: Option<Vec<u8>>,
}

/// A screen recording in progress, at ten frames a second.
pub struct Film {
    cues: Sender<Cue>,
    camera: JoinHandle<Footage>,
}

impl Film {
    /// Starts a film that goes to the file `video`. It has no frame until it follows a computer, whose screen must be
    /// of this `size`.
    pub fn start(system: &System, video: &Path, size: ScreenSize) -> Self {
        let encoder = start_encoder(system, video, size);
        let (cues, receiver) = mpsc::channel();
        Self { cues, camera: std::thread::spawn(move || Camera::new(encoder).run(&receiver)) }
    }

    /// Films this computer's screen from now on.
    pub fn follow(&self, computer: &Arc<Computer>) {
        let _ = self.cues.send(Cue::Follow(Arc::downgrade(computer)));
    }

    /// Begins or ends a highlighted stretch of the film. Only the first such stretch becomes the GIF.
    pub fn highlight(&self, on: bool) {
        let _ = self.cues.send(Cue::Highlight(on));
    }

    /// Ends the film.
    pub fn finish(self) -> Footage {
        drop(self.cues);
        self.camera.join().expect("the camera does not panic")
    }
}

/// Starts an ffmpeg that reads raw frames from its standard input, and writes them to `video`.
fn start_encoder(system: &System, video: &Path, size: ScreenSize) -> Result<Child, Error> {
    let Some(ffmpeg) = system.machine().find("ffmpeg") else {
        return Err(Error::new(ErrorKind::Machine, "ffmpeg is not installed; `sudo apt-get install ffmpeg` adds it"));
    };
    // H.264 needs an even width and height.
    let flags = format!(
        "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {size} -framerate 10 -i - -c:v libx264 \
         -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -preset superfast -crf 28 -threads 1 \
         -pix_fmt yuv420p -movflags +faststart -f mp4 -y"
    );
    let mut command = Command::new(ffmpeg);
    command.args(flags.split_whitespace()).arg(std::path::absolute(video).doing("write", video)?);
    let started = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    started.map_err(|cause| Error::new(ErrorKind::Machine, "ffmpeg did not start").because(cause))
}

/// Closes ffmpeg's input, and waits until it has written the video.
fn finish_encoder(encoder: Child, has_frames: bool) -> Result<(), Error> {
    let output = encoder.wait_with_output();
    if !has_frames {
        return Err(Error::new(ErrorKind::Stopped, "no screen came up"));
    }
    let failed = Error::new(ErrorKind::Machine, "ffmpeg failed");
    match output {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(failed.because(String::from_utf8_lossy(&output.stderr).trim())),
        Err(cause) => Err(failed.because(cause)),
    }
}

/// One screenshot of the film, with when it was taken and where the pointer was.
struct FilmFrame {
    time: Instant,
    pointer: Point,
    image: Arc<RgbImage>,
}

/// One frame of the GIF, with when it appeared.
struct GifFrame {
    time: Instant,
    image: Arc<RgbImage>,
}

/// The state of the thread that films.
struct Camera {
    encoder: Result<Child, Error>,
    subject: Weak<Computer>,
    latest: Option<FilmFrame>,
    next_frame_due: Instant,
    gif_frames: Vec<GifFrame>,
    is_highlighting: bool,
    had_highlight: bool,
}

impl Camera {
    fn new(encoder: Result<Child, Error>) -> Self {
        Self {
            encoder,
            subject: Weak::new(),
            latest: None,
            next_frame_due: Instant::now(),
            gif_frames: Vec::new(),
            is_highlighting: false,
            had_highlight: false,
        }
    }

    /// Films until the sender of `cues` is dropped.
    fn run(mut self, cues: &Receiver<Cue>) -> Footage {
        loop {
            match cues.recv_timeout(self.next_frame_due.saturating_duration_since(Instant::now())) {
                Ok(Cue::Follow(computer)) => self.subject = computer,
                Ok(Cue::Highlight(on)) => {
                    self.is_highlighting = on && !self.had_highlight;
                    self.had_highlight = true;
                }
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(computer) = self.subject.upgrade() {
                self.shoot_if_changed(computer.screen());
            }
            if self.is_highlighting {
                self.add_gif_frame();
            }
            self.write_due_frames();
        }
        let finished = self.encoder.and_then(|encoder| finish_encoder(encoder, self.latest.is_some()));
        Footage {
            no_video: finished.err().map(|error| error.to_string()),
            gif: if self.gif_frames.is_empty() { None } else { Some(encode_gif(&self.gif_frames)) },
        }
    }

    /// Takes a new screenshot if something has been drawn, or the pointer has moved, since the last one.
    fn shoot_if_changed(&mut self, screen: &Screen) {
        let time = Instant::now();
        let pointer = screen.pointer().unwrap_or_default();
        let is_stale =
            self.latest.as_ref().is_none_or(|latest| screen.last_change() >= latest.time || latest.pointer != pointer);
        if is_stale && let Ok(picture) = screen.picture() {
            self.latest = Some(FilmFrame { time, pointer, image: Arc::new(picture.0) });
        }
    }

    /// Adds the latest screenshot to the GIF, unless it equals the GIF's last frame.
    fn add_gif_frame(&mut self) {
        let Some(latest) = &self.latest else { return };
        if self.gif_frames.last().is_some_and(|last| last.image == latest.image) {
            return;
        }
        if self.gif_frames.len() == MOST_GIF_FRAMES {
            self.gif_frames = self.gif_frames.drain(..).step_by(2).collect();
        }
        self.gif_frames.push(GifFrame { time: Instant::now(), image: latest.image.clone() });
    }

    /// Sends ffmpeg the latest screenshot once for each frame that is due, so that the video keeps real time even when
    /// filming has fallen behind.
    fn write_due_frames(&mut self) {
        let now = Instant::now();
        while self.next_frame_due <= now {
            if let Ok(encoder) = &mut self.encoder
                && let Some(input) = &mut encoder.stdin
                && let Some(latest) = &self.latest
            {
                // A failed write means that ffmpeg has stopped. Its reason is reported when the film ends.
                let _ = input.write_all(&latest.image);
            }
            self.next_frame_due += FRAME;
        }
    }
}

fn encode_gif(frames: &[GifFrame]) -> Vec<u8> {
    try_encode_gif(frames).expect("a GIF can be written to memory")
}

fn try_encode_gif(frames: &[GifFrame]) -> Result<Vec<u8>, gif::EncodingError> {
    let (width, height) = frames[0].image.dimensions();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut before = None;
    for (index, GifFrame { time, image }) in frames.iter().enumerate() {
        let mut frame = changed_part(before, image);
        frame.delay = match frames.get(index + 1) {
            Some(next) => gif_delay(next.time - *time),
            None => LAST_GIF_DELAY,
        };
        encoder.write_frame(&frame)?;
        before = Some(image);
    }
    encoder.into_inner()
}

/// Returns a GIF frame that holds only the smallest box of `image` that differs from the frame `before`.
fn changed_part(before: Option<&RgbImage>, image: &RgbImage) -> gif::Frame<'static> {
    let mut left = u32::MAX;
    let mut top = u32::MAX;
    let mut right = 0;
    let mut bottom = 0;
    for (x, y, pixel) in image.enumerate_pixels() {
        if before.is_none_or(|before| before[(x, y)] != *pixel) {
            left = left.min(x);
            top = top.min(y);
            right = right.max(x);
            bottom = bottom.max(y);
        }
    }
    // If no pixel has changed, the box becomes the top left pixel alone.
    left = left.min(right);
    top = top.min(bottom);
    let part = imageops::crop_imm(image, left, top, right - left + 1, bottom - top + 1).to_image();
    let mut frame = gif::Frame::from_rgb_speed(part.width() as u16, part.height() as u16, &part, 10);
    frame.left = left as u16;
    frame.top = top as u16;
    frame
}

/// Returns the GIF delay, in hundredths of a second, for a frame that was on the screen for `shown`. The GIF plays at
/// half speed, since a replay is too quick to follow.
fn gif_delay(shown: Duration) -> u16 {
    let hundredths = (shown.as_millis() / 10).min(LONGEST_GIF_DELAY.into()) as u16;
    (hundredths * 2).clamp(10, LONGEST_GIF_DELAY)
}
