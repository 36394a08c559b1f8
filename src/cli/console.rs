//! Messages, progress and the exit status.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use annotate_snippets::Renderer;

use super::language::lang;
use crate::{
    Diagnostic,
    diagnostic::{os_error, visible},
    i18n::{Phrase, Text, say, text},
};

/// How often the progress bar is drawn. Work that ends sooner shows none.
const TICK: Duration = Duration::from_millis(150);

pub enum Failure {
    /// The user must change something: status 2.
    Input(Diagnostic),
    /// The disk or the system said no: status 1.
    Other(Diagnostic),
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn input(message: Phrase) -> Self {
        Self::Input(Diagnostic::error(message))
    }

    pub fn other(message: Phrase) -> Self {
        Self::Other(Diagnostic::error(message))
    }

    pub fn report(&self) -> ExitCode {
        let (Self::Input(diagnostic) | Self::Other(diagnostic)) = self;
        show(diagnostic);
        ExitCode::from(if matches!(self, Self::Input(_)) { 2 } else { 1 })
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        // A site is written while it is made, so a disk error can arrive as a diagnostic.
        if diagnostic.code() == text!(cannot_make).code {
            return Self::Other(diagnostic);
        }
        Self::Input(diagnostic)
    }
}

/// `anstream` drops the colours in a pipe and under `NO_COLOR`. A message that cannot be written
/// has nowhere else to go, so the result is ignored.
fn tell(message: &str) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

fn show(diagnostic: &Diagnostic) {
    tell(&diagnostic.render(&Renderer::styled(), lang()));
}

/// Writes to standard output. A broken pipe is no failure.
pub fn print(bytes: &[u8]) -> Outcome<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::other(say!(cannot_print, cause = os_error(&cause))))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn note(self, message: Phrase) {
        if !self.quiet {
            tell(&visible(message.get(lang())));
        }
    }

    pub fn wrote(self, path: &Path) {
        self.note(say!(wrote, name = path.display()));
    }

    pub fn warn<'a>(self, warnings: impl IntoIterator<Item = &'a Diagnostic>) {
        if self.quiet {
            return;
        }
        for warning in warnings {
            show(warning);
        }
    }

    /// Runs `work`, passing it a callback for the steps done and their total. On a terminal, slow work
    /// shows a progress bar.
    pub fn progress<T>(
        self,
        what: Text,
        work: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T,
    ) -> T {
        if self.quiet || !io::stderr().is_terminal() {
            return work(&|_, _| ());
        }
        let style = |template: &str| {
            indicatif::ProgressStyle::with_template(template).expect("a valid template")
        };
        let bar = indicatif::ProgressBar::hidden()
            .with_style(style("{spinner} {msg} {elapsed}"))
            .with_message(what.get(lang()));
        let (finished, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let bar = &bar;
            scope.spawn(move || {
                while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if bar.is_hidden() {
                        bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
                    }
                    bar.tick();
                }
                bar.finish_and_clear();
            });
            let result = work(&|done, steps| {
                bar.set_style(style("{spinner} {msg} {bar:24} {pos}/{len}"));
                bar.set_length(steps as u64);
                bar.set_position(done as u64);
            });
            drop(finished);
            result
        })
    }
}
