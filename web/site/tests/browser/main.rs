//! Plays effects in headless Chromium, whose WGSL compiler is stricter than the one that native
//! builds use.

#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod samplers;

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use emberwake_assets::EFFECTS;
use tiny_http::{Response, Server};

const SIZE: [usize; 2] = [320, 180];
/// For one effect. It only ends a run that hangs.
const PATIENCE: Duration = Duration::from_secs(300);

/// At this distance, 45 degrees take in 18 units of height: 10 pixels for each.
const RED_SQUARE: &str = "
preview = { eye = [0, 0, 21.7279], time = 0.5 }
[[emitter]]
name = 'square'
capacity = 1
spawn = [{ block = 'burst', count = 1 }]
init = ['velocity = vec3f(12, 6, 0); size = 4; color = vec3f(20, 0, 0)']
output = [{ draw = 'quad' }]
";

#[derive(serde::Serialize)]
struct Job {
    name: String,
    text: String,
    /// Whether it runs to its preview time. Otherwise it takes one step, which tries its shaders.
    plays: bool,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Report {
    errors: Vec<String>,
    /// RGBA.
    pixels: Vec<u8>,
    alive: f64,
    links: Vec<String>,
}

impl Report {
    /// The column and row of each pixel that is clearly not the backdrop.
    fn lit(&self) -> Vec<[usize; 2]> {
        let pixels = self.pixels.chunks(4).enumerate();
        let lit = pixels.filter(|(_, pixel)| pixel[..3].iter().any(|&channel| channel > 48));
        lit.map(|(index, _)| [index % SIZE[0], index / SIZE[0]])
            .collect()
    }
}

struct Browser(Child);

impl Browser {
    fn open(url: &str, profile: &Path) -> Self {
        let mut command = Command::new(std::env::var_os("CHROME").unwrap_or("chromium".into()));
        command.args([
            "--headless",
            "--no-first-run",
            "--no-proxy-server",
            "--disable-quic",
            "--disable-sync",
        ]);
        command.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--log-level=3",
        ]);
        // Nothing but the test's own server can be reached.
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.args([
            "--enable-unsafe-webgpu",
            "--use-webgpu-adapter=swiftshader",
            "--disable-gpu-watchdog",
        ]);
        command.args([
            "--enable-features=Vulkan",
            "--use-vulkan=swiftshader",
            "--use-angle=swiftshader",
        ]);
        command
            .arg("--disable-dev-shm-usage")
            .arg(format!("--user-data-dir={}", profile.display()));
        // Chromium refuses to start its sandbox as root.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        Self(
            command
                .arg(url)
                .spawn()
                .expect("the test needs Chromium; `cargo xtask web --test` installs it"),
        )
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// A report for each job, and a last one from the gallery's own page.
fn run(jobs: &[Job]) -> Vec<Report> {
    let gallery = emberwake_site::build().unwrap();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser");
    let server = Server::http("127.0.0.1:0").unwrap();
    let profile = tempfile::tempdir().unwrap();
    let mut browser = Browser::open(
        &format!("http://{}/check.html", server.server_addr()),
        profile.path(),
    );
    let mut reports = Vec::new();
    let mut last = Instant::now();
    while reports.len() <= jobs.len() {
        let name = jobs
            .get(reports.len())
            .map_or("the gallery", |job| &job.name);
        assert!(last.elapsed() < PATIENCE, "the browser hangs on {name}");
        assert_eq!(
            browser.0.try_wait().unwrap(),
            None,
            "the browser ended on {name}"
        );
        let Some(mut request) = server.recv_timeout(Duration::from_secs(1)).unwrap() else {
            continue;
        };
        match request.url() {
            "/jobs" => request.respond(Response::from_string(serde_json::to_string(jobs).unwrap())),
            "/report" => {
                reports.push(
                    serde_json::from_reader(std::io::BufReader::new(request.as_reader())).unwrap(),
                );
                println!("{name}: {:.1?}", last.elapsed());
                last = Instant::now();
                request.respond(Response::empty(204))
            }
            _ => emberwake_site::respond(request, &[&gallery, &page]),
        }
        .unwrap();
    }
    reports
}

/// Keeps the pictures, one below the other, for a person to look at.
fn save(reports: &[Report]) {
    let rgb: Vec<u8> = reports
        .iter()
        .flat_map(|report| report.pixels.chunks(4))
        .flat_map(|pixel| &pixel[..3])
        .copied()
        .collect();
    let header = format!("P6 {} {} 255\n", SIZE[0], rgb.len() / 3 / SIZE[0]);
    std::fs::write(
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser.ppm"),
        [header.as_bytes(), &rgb].concat(),
    )
    .unwrap();
}

#[test]
fn every_built_in_effect_and_every_block_plays_in_the_browser() {
    let playing = [("square", RED_SQUARE)]
        .into_iter()
        .chain(EFFECTS.iter().map(|effect| (effect.name, effect.text)));
    let playing = playing.map(|(name, text)| Job {
        name: name.into(),
        text: text.into(),
        plays: true,
    });
    let jobs: Vec<Job> = playing
        .chain(samplers::all().map(|(name, text)| Job {
            name,
            text,
            plays: false,
        }))
        .collect();
    let mut reports = run(&jobs);
    let gallery = reports.pop().unwrap();
    save(&reports[..=EFFECTS.len()]);

    let mut faults = gallery.errors;
    for (Job { name, plays, .. }, report) in jobs.iter().zip(&reports) {
        faults.extend(report.errors.iter().map(|error| format!("{name}: {error}")));
        let lit = report.lit().len();
        let alive = report.alive;
        if *plays
            && report.errors.is_empty()
            && (!(50..SIZE[0] * SIZE[1]).contains(&lit) || alive == 0.0)
        {
            faults.push(format!(
                "{name}: {lit} pixels are lit, and {alive} particles alive"
            ));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    assert_eq!(
        gallery.links,
        EFFECTS.iter().map(|effect| effect.name).collect::<Vec<_>>()
    );

    // Half a second takes the square 60 pixels right of the middle, and 30 up.
    let square: Vec<[usize; 2]> = (40..80)
        .flat_map(|row| (200..240).map(move |column| [column, row]))
        .collect();
    assert!(
        reports[0].lit() == square,
        "the square lit {:?} to {:?}",
        reports[0].lit().first(),
        reports[0].lit().last()
    );
    assert_eq!(
        reports[0].pixels[4 * (60 * SIZE[0] + 220)..][..4],
        [255, 0, 0, 255]
    );
}
