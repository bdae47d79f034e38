//! Decides when the desktop's next frame begins.
//!
//! Between two frames the app waits in winit's event loop, so a key starts a frame the moment it arrives. That frame's
//! time is then the key's time. If no event comes, a timer thread wakes the loop when the next picture is due.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::CursorMoved,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

use crate::view::{DisplayWait, RenderSet, ShouldDraw};

/// How imprecise the timer may be. A frame that begins less than this much late keeps the rhythm of the frames before it.
const TIMER_SLACK: Duration = Duration::from_millis(1);

pub(super) fn plugin(app: &mut App) {
    let event_loop = EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>());
    let (alarm, deadlines) = mpsc::channel();
    thread::spawn(move || wake_at_deadlines(&deadlines, &event_loop));
    app.insert_resource(Pace::Capped(60))
        .insert_resource(NextPicture {
            due: Instant::now(),
            alarm,
        })
        .add_systems(
            Last,
            (
                skip_early_picture.before(RenderSet::List),
                (
                    plan_next_picture.run_if(|should_draw: Res<ShouldDraw>| should_draw.0),
                    sleep_until_due.run_if(on_message::<CursorMoved>),
                )
                    .chain()
                    .after(RenderSet::Draw),
            ),
        );
}

/// How often a picture is drawn while something moves.
#[derive(Resource, Clone, Copy)]
pub(super) enum Pace {
    /// One picture is drawn for each refresh of a display with this rate.
    Vsync { millihertz: u32 },
    /// This many pictures are drawn a second, and one more at once for each key.
    Capped(u32),
}

impl Pace {
    fn interval(self) -> Duration {
        match self {
            // The rate is 1 Hz above the display's. Just below it, a picture would be shown twice every few seconds.
            Self::Vsync { millihertz } => Duration::from_secs(1000) / (millihertz + 1000),
            Self::Capped(rate) => Duration::from_secs(1) / rate,
        }
    }

    /// Returns when the next picture is due, after a frame that was `due` at one moment and `began` at another.
    ///
    /// With vsync, a picture that comes too early waits for the display, and no key can be read meanwhile. The next picture
    /// is put off by that wait, so that the app does its waiting in the event loop instead.
    fn next_due(self, due: Instant, began: Instant, display_wait: Duration) -> Instant {
        let is_on_time = (due..due + TIMER_SLACK).contains(&began);
        let start = if is_on_time { due } else { began };
        start + self.interval() + display_wait.saturating_sub(TIMER_SLACK)
    }
}

#[derive(Resource)]
struct NextPicture {
    due: Instant,
    /// Tells the timer thread when to wake the event loop.
    alarm: Sender<Instant>,
}

fn frame_start(time: &Time<Real>) -> Instant {
    time.last_update().unwrap_or(time.startup())
}

/// With vsync, a frame that a key has begun early plays the key but draws nothing. The display could not show its picture
/// any sooner than the one that is due, and drawing it would make the app wait.
fn skip_early_picture(
    time: Res<Time<Real>>,
    pace: Res<Pace>,
    next: Res<NextPicture>,
    mut should_draw: ResMut<ShouldDraw>,
) {
    if matches!(*pace, Pace::Vsync { .. }) && frame_start(&time) < next.due {
        should_draw.0 = false;
    }
}

fn plan_next_picture(
    time: Res<Time<Real>>,
    pace: Res<Pace>,
    display_wait: Res<DisplayWait>,
    mut next: ResMut<NextPicture>,
) {
    next.due = pace.next_due(next.due, frame_start(&time), display_wait.0);
    _ = next.alarm.send(next.due);
}

/// Leaves out the frames until the next picture. A mouse can report a thousand movements a second, and each would begin one.
fn sleep_until_due(next: Res<NextPicture>) {
    sleep_until(next.due);
}

/// Wakes the event loop whenever the latest deadline passes. It returns when the app has ended.
fn wake_at_deadlines(deadlines: &Receiver<Instant>, event_loop: &EventLoopProxy<WinitUserEvent>) {
    for deadline in deadlines {
        // On Windows only sleeping is precise. Waiting on the channel with a timeout can take 15 ms too long.
        sleep_until(deadline);
        while let Ok(later) = deadlines.try_recv() {
            sleep_until(later);
        }
        _ = event_loop.send_event(WinitUserEvent::WakeUp);
    }
}

fn sleep_until(deadline: Instant) {
    thread::sleep(deadline.saturating_duration_since(Instant::now()));
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    #[test]
    fn a_timer_that_is_always_a_little_late_does_not_lower_the_rate() {
        let start = Instant::now();
        let mut due = start;
        for _ in 0..250 {
            due = Pace::Capped(250).next_due(due, due + TIMER_SLACK / 2, Duration::ZERO);
        }
        assert_eq!(due - start, Duration::from_secs(1));
    }

    /// The display in this test frees one image at each refresh, and a frame works for 2 ms before it asks for one.
    #[test]
    fn with_vsync_no_refresh_is_missed_and_only_the_first_frame_waits_long() {
        for millihertz in [59_940, 144_000, 240_000] {
            let refresh = Duration::from_secs(1000) / millihertz;
            let start = Instant::now();
            let mut due = start;
            for count in 1..2000 {
                let began = due + TIMER_SLACK / 5;
                let asks_for_image = began + 2 * MILLISECOND;
                let gets_image = start + refresh * count;
                assert!(
                    asks_for_image <= gets_image,
                    "frame {count} at {millihertz} is late"
                );
                let display_wait = gets_image - asks_for_image;
                assert!(count == 1 || display_wait < 2 * MILLISECOND);
                due = Pace::Vsync { millihertz }.next_due(due, began, display_wait);
            }
        }
    }
}
