//! The numbers that both ends rely on. The SDK gets them from here.

macro_rules! limits {
    ($($(#[doc = $doc:literal])* $name:ident: $kind:ty = $value:expr;)*) => {
        $($(#[doc = $doc])* pub const $name: $kind = $value;)*

        #[cfg(test)]
        pub(crate) const ALL: &[(&str, i64)] = &[$((stringify!($name), $name as i64)),*];
    };
}

limits! {
    SEATS: usize = 40;
    /// Sixteen ticks at sixty a second.
    WALK_STEP_MICROS: i64 = 266_667;
    RUN_STEP_MICROS: i64 = 133_333;
    /// Long enough that the next step has arrived, jitter and all, before this one is drawn to its end.
    RENDER_DELAY_MS: i64 = 350;
    JITTER_MS: i64 = 80;

    SAY_GAP_MS: i64 = 2_000;
    EMOTE_GAP_MS: i64 = 1_000;
    /// Between two cards shown to anyone.
    SHOW_GAP_MS: i64 = 1_000;
    SHOW_SAME_FIGURE_GAP_MS: i64 = 60_000;
    DRESS_GAP_MS: i64 = 1_000;

    HELLO_WITHIN_MS: i64 = 10_000;
    IDLE_AFTER_MS: i64 = 120_000;
    /// A tab in the background may get to ping only once a minute.
    PING_WITHIN_MS: i64 = 240_000;
    SEAT_HOLD_MS: i64 = 10_000;
    /// How long a seat is kept for a collector who is behind one of the host game's doors.
    INSIDE_HOLD_MS: i64 = 600_000;
    /// The close code of a client that gives up on a socket and means to come straight back.
    CLOSE_COMING_BACK: u16 = 4000;
    /// The close code of a client that goes in at the door that it stands on.
    CLOSE_GOING_INSIDE: u16 = 4001;
    /// How long after someone has left they can still be reported.
    REPORTABLE_MS: i64 = 600_000;

    MESSAGE_BYTES_MAX: usize = 32 * 1024;
    NESTING_MAX: usize = 8;
    ID_CHARS_MAX: usize = 22;
    GUEST_CHARS_MIN: usize = 16;
    GUEST_CHARS_MAX: usize = 64;
    HIDDEN_MAX: usize = 1_000;
    BLOCKED_MAX: usize = 200;
    POOL_CHARS_MAX: usize = 32;
    ITEM_CHARS_MAX: usize = 32;

    /// How many walks are kept, and the head count at which none is played.
    ECHOES: usize = 8;
    VISIT_MS_MAX: i64 = 60_000;
    VISIT_STEPS_MIN: usize = 3;
    ECHO_LIFE_MS: i64 = 7 * 24 * 3_600_000;
}

const _: () = assert!(RENDER_DELAY_MS * 1000 >= WALK_STEP_MICROS + JITTER_MS * 1000);
const _: () = assert!(HIDDEN_MAX * (ID_CHARS_MAX + 1) < MESSAGE_BYTES_MAX);
