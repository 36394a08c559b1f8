//! Messages, progress and the exit status.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use annotate_snippets::Renderer;

use crate::{Diagnostic, diagnostic::say};

pub enum Failure {
    /// The user must change something: status 2.
    Input(Diagnostic),
    /// The disk or the system said no: status 1.
    Other(Diagnostic),
}

pub type Outcome<T> = Result<T, Failure>;

/// The command line's own messages are in English.
pub fn plain(message: &str) -> Diagnostic {
    Diagnostic::error(say!("{message}", "{message}"))
}

impl Failure {
    pub fn input(message: impl AsRef<str>) -> Self {
        Self::Input(plain(message.as_ref()))
    }

    pub fn other(message: impl AsRef<str>) -> Self {
        Self::Other(plain(message.as_ref()))
    }

    pub fn report(&self) -> ExitCode {
        let (Self::Input(diagnostic) | Self::Other(diagnostic)) = self;
        show(diagnostic);
        ExitCode::from(if matches!(self, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic)
    }
}

/// `anstream` drops the colours in a pipe and under `NO_COLOR`. A message that cannot be written has nowhere
/// else to go, so the result is ignored.
fn tell(message: &str) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

fn show(diagnostic: &Diagnostic) {
    tell(&diagnostic.render(&Renderer::styled()));
}

/// Writes to standard output. A reader that has stopped reading is no failure.
pub fn print(bytes: &[u8]) -> Outcome<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::other(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn note(self, message: &str) {
        if !self.quiet {
            tell(message);
        }
    }

    pub fn wrote(self, path: &Path) {
        self.note(&format!("wrote {}", path.display()));
    }

    pub fn warn<'a>(self, warnings: impl IntoIterator<Item = &'a Diagnostic>) {
        warnings.into_iter().filter(|_| !self.quiet).for_each(show);
    }

    /// Does `work`, which calls its argument after each of `steps`. On a terminal, work that lasts shows a bar.
    pub fn progress<T>(self, what: &'static str, steps: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
        if self.quiet || !io::stderr().is_terminal() {
            return work(&|| ());
        }
        let template = if steps > 1 { "{spinner} {msg} {bar:24} {pos}/{len}" } else { "{spinner} {msg} {elapsed}" };
        let style = indicatif::ProgressStyle::with_template(template).expect("a valid template");
        let bar = indicatif::ProgressBar::hidden().with_style(style).with_message(what);
        bar.set_length(steps as u64);
        let (finished, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let bar = &bar;
            scope.spawn(move || {
                while waiting.recv_timeout(Duration::from_millis(150)) == Err(RecvTimeoutError::Timeout) {
                    if bar.is_hidden() {
                        bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
                    }
                    bar.tick();
                }
                bar.finish_and_clear();
            });
            let result = work(&|| bar.inc(1));
            drop(finished);
            result
        })
    }
}
