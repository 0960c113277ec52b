//! The viewer in a window of its own.

mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui::ViewportId;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use self::screen::Screen;
use crate::dialogs::desktop::has_desktop;
use crate::document::Document;
use crate::viewer::Viewer;

/// How long to wait before trying again with a window that cannot be drawn to.
const HIDDEN_WAIT: Duration = Duration::from_millis(100);

/// The error of [`run_window`] where there is no display to open a window on.
#[derive(Debug)]
pub struct NoDisplay;

impl std::fmt::Display for NoDisplay {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("there is no display")
    }
}

impl std::error::Error for NoDisplay {}

/// Shows `document` until the user quits. Call it once, on the main thread.
pub fn run_window(document: Document) -> Result<()> {
    let events = EventLoop::new().map_err(|error| anyhow::Error::new(error).context(NoDisplay))?;
    let mut application = Application {
        document: Some(document),
        open: None,
        outcome: Ok(()),
    };
    events.run_app(&mut application)?;
    std::mem::replace(&mut application.outcome, Ok(()))
}

struct Application {
    /// While there is no viewer to hold it.
    document: Option<Document>,
    open: Option<Open>,
    outcome: Result<()>,
}

/// The window, and all that depends on its device.
struct Open {
    viewer: Viewer,
    screen: Screen,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
    last_frame: Instant,
}

impl Open {
    fn new(events: &ActiveEventLoop, window: Arc<Window>, document: Document) -> Result<Self> {
        let screen = Screen::new(events, window.clone())?;
        let scale = window.scale_factor() as f32;
        let largest = screen.gpu.device.limits().max_texture_dimension_2d as usize;
        let mut input = egui_winit::State::new(
            Default::default(),
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(largest),
        );
        input.egui_input_mut().focused = window.has_focus();
        let mut viewer = Viewer::new(&screen.gpu, document)?;
        viewer.load_in_background()?;
        if has_desktop() {
            viewer.use_desktop_dialogs();
        }
        Ok(Self {
            viewer,
            input,
            screen,
            window,
            title: String::new(),
            last_frame: Instant::now(),
        })
    }

    /// Makes a frame, and gives the time until the next is needed.
    fn frame(&mut self) -> Result<Duration> {
        let Some(target) = self.screen.acquire(&self.viewer.engine().0.loader())? else {
            return Ok(HIDDEN_WAIT);
        };
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f64();
        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), |ui| {
            self.viewer.show(ui, self.screen.picture)
        });
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.viewer.advance(seconds);
        if self.title != self.viewer.title() {
            self.title = self.viewer.title();
            self.window.set_title(&self.title);
        }
        let wait = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(HIDDEN_WAIT, |root| root.repaint_delay);
        self.screen
            .present(target, &context, output, self.viewer.picture());
        Ok(wait.min(Duration::from_secs(1)))
    }
}

impl Application {
    fn start(&mut self, events: &ActiveEventLoop, window: Arc<Window>) -> Result<()> {
        if let Some(document) = self.document.clone() {
            let open = Open::new(events, window, document)?;
            open.window.request_redraw();
            self.open = Some(open);
            self.document = None;
        }
        Ok(())
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take().filter(|open| !open.viewer.has_quit()) {
            self.document = Some(open.viewer.document().clone());
        }
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        let Some(open) = &mut self.open else {
            return Ok(());
        };
        match event {
            WindowEvent::RedrawRequested if open.screen.is_device_lost() => {
                log::warn!("the GPU device was lost; opening another");
                let window = open.window.clone();
                // A window can have only one surface.
                self.close();
                return self.start(events, window);
            }
            WindowEvent::RedrawRequested => {
                events.set_control_flow(ControlFlow::wait_duration(open.frame()?))
            }
            WindowEvent::CloseRequested => {
                open.viewer.ask_to_quit();
                // There may now be a question to answer.
                open.window.set_minimized(false);
                open.window.request_redraw();
            }
            WindowEvent::Destroyed => events.exit(),
            other => {
                if open.input.on_window_event(&open.window, other).repaint {
                    open.window.request_redraw();
                }
            }
        }
        if open.viewer.has_quit() {
            events.exit();
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        let attributes = Window::default_attributes()
            .with_title("Emberwake")
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 800))
            .with_min_inner_size(winit::dpi::LogicalSize::new(320, 240));
        let window = events
            .create_window(attributes)
            .context("cannot open a window");
        let outcome = window.and_then(|window| self.start(events, window.into()));
        self.stop_on_error(events, outcome);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(open)) = (cause, &self.open) {
            // A minimised window may get no redraw, and the time that has passed must not fire
            // again and again.
            events.set_control_flow(ControlFlow::wait_duration(HIDDEN_WAIT));
            open.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, &event);
        self.stop_on_error(events, outcome);
    }

    /// The surface must not outlive the display.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
    }
}

/// Unless the user chose to quit, unsaved edits go to a file. That covers an error, a destroyed
/// window and a panic.
impl Drop for Application {
    fn drop(&mut self) {
        self.close();
        let Some(document) = self.document.take().filter(Document::is_unsaved) else {
            return;
        };
        match document.rescue() {
            Ok(path) => log::error!(
                "the window closed with unsaved edits, which are in {}",
                path.display()
            ),
            Err(error) => log::error!(
                "the window closed with unsaved edits, which could not be kept: {error}"
            ),
        }
    }
}
