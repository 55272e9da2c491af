//! `serve` and `watch`.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use super::building::{Destination, add_problems, find_output, publish};
use super::{Failure, SiteDir, console};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Format, Problem, count};
use crate::serve::{Preview, Watcher, http, in_background};
use crate::site::build::{Builder, Options, Outcome};
use crate::site::output::{Content, FileStamp, Memory, Sink, Staging};

#[derive(clap::Args)]
pub(super) struct Watching {
    #[command(flatten)]
    site: SiteDir,
    /// Look for changes regularly, where file events do not arrive (containers, network drives)
    #[arg(long)]
    poll: bool,
}

#[derive(clap::Args)]
pub(super) struct Serving {
    /// The port; 0 takes any free one [default: 3000, or the next that is free]
    #[arg(short, long)]
    port: Option<u16>,
    /// The address or name to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Open the site in a browser
    #[arg(short, long)]
    open: bool,
    /// After each save, show the page and the block that it changed
    #[arg(short, long)]
    follow: bool,
}

impl Watching {
    fn start(
        &self,
        drafts: bool,
        task: impl Future<Output: Send> + Send + 'static,
    ) -> Result<(Builder, Watcher), Problem> {
        let builder = Builder::new(
            &self.site.root()?,
            Options { progress: console::progress("Building"), ..Options::new(drafts) },
        )?;
        let watcher = Watcher::new(builder.files().clone(), self.poll);
        in_background(watcher.stopper(), task)
            .map_err(|error| Problem::error(Code::Serve, format!("cannot start: {error}")))?;
        Ok((builder, watcher))
    }
}

/// Builds, and again after each change, until Ctrl-C. Problems are printed when they change.
/// `build` is told which files changed.
fn rebuild_on_change(
    mut builder: Builder,
    mut watcher: Watcher,
    mut build: impl FnMut(&mut Builder, &BTreeSet<SitePath>) -> Outcome,
) {
    let (mut printed, mut saved) = (None, BTreeSet::new());
    loop {
        let start = Instant::now();
        let outcome = build(&mut builder, &saved);
        if printed.as_ref() != Some(&outcome.reports) {
            console::reports(&outcome.reports, Format::Human, builder.files().root());
        }
        let (verb, pages) = if printed.is_none() {
            ("Built", outcome.pages)
        } else {
            ("Rebuilt", outcome.rendered)
        };
        console::status(&format!(
            "{verb} {} in {}{}",
            count(pages, "page"),
            console::elapsed(start),
            console::tally(&outcome)
        ));
        printed = Some(outcome.reports);
        saved = loop {
            let Some(changes) = watcher.wait() else { return std::mem::forget(builder) };
            if let Some(why) = watcher.fallback.take() {
                console::status(&format!(
                    "File events are not available ({why}), so changes are found by polling"
                ));
            }
            if let Some(saved) = builder.files().take_changes(&changes) {
                break saved;
            }
        };
    }
}

/// `relbook serve`: serves the site with its drafts from memory, and rebuilds it until Ctrl-C.
pub(super) fn serve(watching: &Watching, serving: &Serving) -> Result<(), Failure> {
    watching.site.root()?;
    let (listener, preview) =
        (http::listen(&serving.host, serving.port)?, Arc::new(Preview::new(serving.follow)));
    let url = listener
        .local_addr()
        .map(url_of)
        .map_err(|error| Problem::error(Code::Serve, error.to_string()))?;
    let (builder, watcher) =
        watching.start(true, http::serve(listener, serving.host.clone(), preview.clone()))?;
    console::result(&format!("Serving at {url}"));
    if serving.open {
        open_browser(&url);
    }
    rebuild_on_change(builder, watcher, |builder, saved| preview.build(builder, saved));
    Ok(())
}

fn url_of(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}/", address.port())
    } else {
        format!("http://{address}/")
    }
}

fn open_browser(url: &str) {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    match Command::new(opener)
        .arg(url)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
    {
        Ok(mut child) => drop(std::thread::spawn(move || child.wait())),
        Err(error) => console::status(&format!("Cannot open a browser with {opener}: {error}")),
    }
}

/// `relbook watch`: writes the site after each change, until Ctrl-C. The site is kept in memory, so
/// that a build with errors loses none of its work.
pub(super) fn watch(
    watching: &Watching,
    destination: &Destination,
    drafts: bool,
) -> Result<(), Failure> {
    let (builder, watcher) = watching.start(drafts, async {})?;
    find_output(&builder, destination.folder.as_deref())?;
    let (memory, mut published) = (Memory::default(), Published::default());
    rebuild_on_change(builder, watcher, |builder, _| {
        let mut outcome = builder.build(&memory);
        if !outcome.fails(false) {
            let refusal = published.update(builder, destination, &memory, &mut outcome).err();
            add_problems(&mut outcome, builder, refusal);
        }
        outcome
    });
    Ok(())
}

/// What `watch` last wrote, so that only what differs from it needs comparing with the disk.
#[derive(Default)]
struct Published {
    folder: PathBuf,
    /// Another build may write in the folder too, so each file has its stamp.
    files: BTreeMap<SitePath, (Content, Option<FileStamp>)>,
}

impl Published {
    fn update(
        &mut self,
        builder: &Builder,
        destination: &Destination,
        memory: &Memory,
        outcome: &mut Outcome,
    ) -> Result<(), Problem> {
        let Some(folder) = find_output(builder, destination.folder.as_deref())? else {
            return Ok(());
        };
        let (staging, search) = (Staging::begin(&folder, builder.has_drafts())?, Memory::default());
        outcome.put_search(&search);
        let before = std::mem::take(self);
        let stage = |(path, content): (SitePath, Content)| {
            let same = before
                .files
                .get(&path)
                .filter(|(old, _)| before.folder == folder && *old == content);
            let kept =
                same.and_then(|(_, stamp)| *stamp).filter(|stamp| staging.keep(&path, *stamp));
            let stamp = kept.or_else(|| {
                staging.put(&path, Some(content.clone()));
                staging.stamp(&path)
            });
            (path, (content, stamp))
        };
        let files = memory.snapshot().into_iter().chain(search.snapshot()).map(stage).collect();
        if publish(staging, builder, outcome, false) {
            *self = Self { folder, files };
        }
        Ok(())
    }
}
