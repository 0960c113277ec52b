//! An empty folder to run the program in.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub messages: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `text` as `test.fx.toml`.
    pub fn with(text: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("test.fx.toml", text);
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path().join(name), text).unwrap();
    }

    /// The program with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_emberwake"));
        command
            .args(line.split_whitespace())
            .current_dir(self.path());
        // Without a runtime folder, Mesa adds messages of its own.
        command
            .env("XDG_RUNTIME_DIR", self.path())
            .env_remove("RUST_LOG");
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        Outcome::of(self.command(line))
    }

    pub fn run_without_adapter(&self, line: &str) -> Outcome {
        let mut command = self.command(line);
        // wgpu is built without this backend, so it finds no adapter at all.
        command
            .env("WGPU_BACKEND", "noop")
            .env_remove("WGPU_ADAPTER_NAME");
        Outcome::of(command)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(line).succeeds()).unwrap()
    }
}

impl Outcome {
    fn of(command: std::process::Command) -> Self {
        let output = Command::from_std(command).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            messages: text(output.stderr),
        }
    }

    /// The standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, 0, "{}", self.messages);
        self.out
    }

    /// Expects `code`, no result, and one error that has all of `words`.
    #[track_caller]
    pub fn fails(self, code: i32, words: &[&str]) {
        assert_eq!((self.code, &*self.out), (code, ""), "{}", self.messages);
        assert_eq!(
            self.messages.matches("error:").count(),
            1,
            "{}",
            self.messages
        );
        assert!(
            words.iter().all(|word| self.messages.contains(word)),
            "{words:?} in {}",
            self.messages
        );
    }
}
