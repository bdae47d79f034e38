//! Tests patterns, which are the short texts that describe a set of queues.

use std::collections::BTreeSet;

use minofall::internals::solver::{HoldSlot, Pattern, PatternError};

use crate::{field, problem};

#[test]
fn a_pattern_is_read_as_people_type_it() {
    for (text, queues) in [
        ("T", 1),
        ("[SZ]", 2),
        ("[^TI]", 5),
        ("*p4", 840),
        ("[szlj]P2", 12),
        ("*!", 5040),
        (" i , *p2*, ", 294),
        ("*p7,*p4", 4_233_600),
        ("L,*p4;J,*p4", 1680),
        ("L,*p4\r\nJ,*p4\r\n", 1680),
        ("*p4; T,[^T]p3; TIOS;", 840),
        ("[SZ],*;*,[SZ]", 24),
        ("\u{feff}# Second bag; any order\n*p4 # or so\n\n", 840),
        ("#Q=[](T)IOS", 1),
        ("#Q=[S](T)IO\nSTIO\nSTOI", 2),
        ("'*p4'", 840),
    ] {
        assert_eq!(
            text.parse().map(|pattern: Pattern| pattern.queue_count()),
            Ok(queues),
            "{text}"
        );
    }
    for (text, error) in [
        (" ,", PatternError::Empty),
        ("# nothing", PatternError::Empty),
        ("IX", PatternError::Unexpected('X')),
        ("[IO", PatternError::Unclosed),
        ("[^IOTJLSZ]", PatternError::NoPiece),
        ("[II]", PatternError::Repeated('I')),
        ("[SZ]p3", PatternError::BadCount(2)),
        ("*p99999999999", PatternError::BadCount(7)),
        (&"I".repeat(101), PatternError::TooLong),
        (&"*".repeat(100), PatternError::TooMany),
    ] {
        assert_eq!(text.parse::<Pattern>(), Err(error), "{text}");
    }
}

#[test]
fn a_union_counts_each_of_its_queues_once() {
    let problem = problem(&field("GGGGGG..../GGGGGG...."), 2, HoldSlot::Empty);
    // This perfect clear never needs a queue's last piece. Even so, two queues that differ only in their last piece
    // must count as two.
    let parts = ["[IO],*p2,[SZ]", "*p3,S", "O,[^O]p2,*", "JJTZ"];
    let mut queues = BTreeSet::new();
    for part in parts {
        queues.extend(part.parse::<Pattern>().unwrap().expand());
    }
    let union: Pattern = parts.join(";").parse().unwrap();
    assert_eq!(union.queue_count(), queues.len() as u64);
    assert_eq!(BTreeSet::from_iter(union.expand()), queues);
    queues.retain(|queue| !problem.solutions(queue, 1).is_empty());
    assert_eq!(problem.count(&union), queues.len() as u64);
}
