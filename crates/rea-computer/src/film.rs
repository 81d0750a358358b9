//! Filming computers: an MP4 of everything, through ffmpeg, and a short GIF of one stretch.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use image::{RgbImage, imageops};
use rea_core::{Error, IoContext};
use rea_evidence::Point;

use crate::{Computer, SCREEN, System};

const FRAME: Duration = Duration::from_millis(100);
/// A longer stretch loses every other frame, as often as it takes.
const MOST_GIF_FRAMES: usize = 40;
/// In hundredths of a second: the longest that a GIF rests on a frame, and how long it rests on its last.
const GIF_RESTS: (u16, u16) = (80, 250);

enum Cue {
    Follow(Weak<Computer>),
    Highlight(bool),
}

/// What was filmed.
#[derive(Debug)]
pub struct Footage {
    /// Why the MP4 was not written, if it was not.
    pub no_video: Option<String>,
    /// The highlight as a GIF file, if there was one.
    pub gif: Option<Vec<u8>>,
}

/// A camera that takes ten frames a second.
pub struct Film {
    cues: Sender<Cue>,
    camera: JoinHandle<Footage>,
}

impl Film {
    /// Starts a film that goes to the file `video`. It has no frame until it follows a computer.
    pub fn start(system: &System, video: &Path) -> Self {
        let (encoder, (cues, heard)) = (start_encoder(system, video), mpsc::channel());
        Self { cues, camera: std::thread::spawn(move || shoot(encoder, &heard)) }
    }

    /// Turns to a computer's screen.
    pub fn follow(&self, computer: &Arc<Computer>) {
        let _ = self.cues.send(Cue::Follow(Arc::downgrade(computer)));
    }

    /// Begins or ends a stretch. The first is the GIF.
    pub fn highlight(&self, on: bool) {
        let _ = self.cues.send(Cue::Highlight(on));
    }

    /// Ends the film.
    pub fn finish(self) -> Footage {
        drop(self.cues);
        self.camera.join().expect("the camera does not panic")
    }
}

fn start_encoder(system: &System, video: &Path) -> Result<Child, Error> {
    let ffmpeg = system
        .machine()
        .find("ffmpeg")
        .ok_or_else(|| Error::input("ffmpeg is not installed; `sudo apt-get install ffmpeg` adds it"))?;
    let flags = format!(
        "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate 10 -i - -c:v libx264 \
         -preset superfast -crf 28 -threads 1 -pix_fmt yuv420p -movflags +faststart -f mp4 -y",
        SCREEN[0], SCREEN[1]
    );
    let mut command = Command::new(ffmpeg);
    command.args(flags.split_whitespace()).arg(std::path::absolute(video).doing("write", video)?);
    let started = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    started.map_err(|cause| Error::input(format!("ffmpeg did not start: {cause}")))
}

fn shoot(mut encoder: Result<Child, Error>, cues: &Receiver<Cue>) -> Footage {
    let (mut subject, mut due) = (Weak::<Computer>::new(), Instant::now());
    let mut shot: Option<(Instant, Point, Arc<RgbImage>)> = None;
    let (mut highlight, mut highlighting, mut had_highlight) = (Vec::<(Instant, Arc<RgbImage>)>::new(), false, false);
    loop {
        match cues.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Cue::Follow(computer)) => subject = computer,
            Ok(Cue::Highlight(on)) => (highlighting, had_highlight) = (on && !had_highlight, true),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(computer) = subject.upgrade() {
            let (screen, now) = (computer.screen(), Instant::now());
            let pointer = screen.pointer().unwrap_or_default();
            let is_stale = shot.as_ref().is_none_or(|(when, at, _)| screen.last_change() >= *when || *at != pointer);
            if let Some(picture) = is_stale.then(|| screen.picture().ok()).flatten() {
                shot = Some((now, pointer, Arc::new(picture.0)));
            }
        }
        if let Some((_, _, image)) = shot.as_ref().filter(|_| highlighting)
            && highlight.last().is_none_or(|(_, last)| last != image)
        {
            if highlight.len() == MOST_GIF_FRAMES {
                highlight = highlight.into_iter().step_by(2).collect();
            }
            highlight.push((Instant::now(), image.clone()));
        }
        // A camera that has fallen behind repeats its frame, so that the film keeps real time.
        let now = Instant::now();
        while due <= now {
            let input = encoder.as_mut().ok().and_then(|encoder| encoder.stdin.as_mut());
            // An encoder that has stopped says why when it is waited for.
            let _ = input.zip(shot.as_ref()).map(|(input, (_, _, image))| input.write_all(image));
            due += FRAME;
        }
    }
    let finished = encoder.and_then(|encoder| match encoder.wait_with_output() {
        _ if shot.is_none() => Err(Error::input("no screen came up")),
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(Error::input(format!("ffmpeg failed: {}", String::from_utf8_lossy(&output.stderr).trim()))),
        Err(cause) => Err(Error::input(format!("ffmpeg failed: {cause}"))),
    });
    Footage {
        no_video: finished.err().map(|error| error.to_string()),
        gif: (!highlight.is_empty()).then(|| encode_gif(&highlight)),
    }
}

/// Each frame holds only the box that differs from the one before.
fn encode_gif(frames: &[(Instant, Arc<RgbImage>)]) -> Vec<u8> {
    let encode = || -> Result<Vec<u8>, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(Vec::new(), SCREEN[0], SCREEN[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for (at, (when, image)) in frames.iter().enumerate() {
            let before = at.checked_sub(1).map(|before| &frames[before].1);
            let changed = image.enumerate_pixels().filter(|(x, y, it)| before.is_none_or(|old| old[(*x, *y)] != **it));
            let grow = |[left, top, right, bottom]: [u32; 4], (x, y, _)| {
                [left.min(x), top.min(y), right.max(x), bottom.max(y)]
            };
            let [left, top, right, bottom] = changed.fold([u32::MAX, u32::MAX, 0, 0], grow);
            let (left, top) = (left.min(right), top.min(bottom));
            let part = imageops::crop_imm(&**image, left, top, right - left + 1, bottom - top + 1).to_image();
            let mut frame = gif::Frame::from_rgb_speed(part.width() as u16, part.height() as u16, &part, 10);
            let shown = frames.get(at + 1).map(|(next, _)| ((*next - *when).as_millis() / 10).min(GIF_RESTS.0.into()));
            (frame.left, frame.top) = (left as u16, top as u16);
            // At half speed, since a replay is quicker than an eye.
            frame.delay = shown.map_or(GIF_RESTS.1, |shown| (shown as u16 * 2).clamp(10, GIF_RESTS.0));
            encoder.write_frame(&frame)?;
        }
        encoder.into_inner()
    };
    encode().expect("a GIF can be written to memory")
}
