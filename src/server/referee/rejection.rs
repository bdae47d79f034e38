//! Lists the reasons for which the server rejects a report, which is a batch of inputs from a client.

/// The reason that the server rejected a client's report (a batch of its inputs). The server logs the error message,
/// and `/metrics` counts rejections by the variant's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("too many reports are ahead of the clock")]
    Flood,
    #[error("it does not go on from the last report")]
    NoProgress,
    #[error("its handling or its held keys are not allowed")]
    BadOpening,
    #[error("an input is out of order, or outside the report's time")]
    InputOutOfTime,
    #[error("it holds an attack or a loss that the server did not send")]
    ForgedEntry,
    #[error("it holds an event that only an imported game may have")]
    ImportedEvent,
    #[error("it holds more keys than any hand could press")]
    TooManyKeys,
    #[error("its inputs lead to another board than it claims")]
    WrongChecksum,
}
