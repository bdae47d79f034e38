//! Load-tests the server: starts it on the loopback address, fills it with two-player matches, and prints its latency,
//! processor use and memory.
//!
//! Run it with `cargo bench --no-default-features --features server --bench load -- [BOARDS [SECONDS]]`.
//!
//! The benchmark needs Linux and two processor cores. The server runs on the first core, and the clients on the second.

mod client;
mod recording;

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    process::{Command, Stdio},
    sync::Arc,
    time::Duration,
};

use client::{SharedCounts, duel};
use minofall::internals::server::{GameServer, ServerConfig};
use recording::{RecordedRound, SEED, record};

/// The seconds that each row of the printed table covers.
const SECONDS_PER_ROW: u64 = 60;
/// The time over which the matches start, one after another. Measuring begins after this time.
const RAMP_UP: Duration = Duration::from_secs(20);

fn pin_to_core(core: u32) {
    let output = Command::new("taskset")
        .args(["--all-tasks", "--cpu-list", "--pid"])
        .arg(core.to_string())
        .arg(std::process::id().to_string())
        .output()
        .expect("the benchmark needs taskset");
    assert!(output.status.success(), "the benchmark needs two cores");
}

/// Runs the server in this child process and prints its address. Every round gets the seed that the clients' games were
/// recorded with. The server stops when the parent process closes its standard input.
fn serve() {
    pin_to_core(0);
    let folder = tempfile::tempdir().unwrap();
    let defaults = ServerConfig::new(folder.path().join("load.sqlite").display().to_string());
    let server = GameServer::start(ServerConfig {
        port: 0,
        trusts_proxy: true,
        seeds: || SEED,
        ..defaults
    })
    .unwrap();
    println!("{}", server.address);
    _ = std::io::stdin().read(&mut [0]);
}

/// The resources that a process is using.
struct Usage {
    resident_megabytes: f64,
    /// The processor time that the process has used since it started.
    cpu_seconds: f64,
}

impl Usage {
    fn of_process(process_id: u32) -> Self {
        const PAGE_BYTES: f64 = 4096.0;
        const TICKS_PER_SECOND: f64 = 100.0;

        let stat = fs::read_to_string(format!("/proc/{process_id}/stat")).unwrap();
        let fields: Vec<_> = stat.split(' ').collect();
        // The fields are numbered from 1, as they are in `man proc`.
        let field = |number: usize| fields[number - 1].parse::<f64>().unwrap();
        let user_ticks = field(14);
        let system_ticks = field(15);
        let resident_pages = field(24);
        Self {
            resident_megabytes: resident_pages * PAGE_BYTES / 1e6,
            cpu_seconds: (user_ticks + system_ticks) / TICKS_PER_SECOND,
        }
    }

    /// Returns the percentage of one core that the process has used since `earlier`, which was measured [`SECONDS_PER_ROW`]
    /// seconds ago.
    fn cpu_percent_since(&self, earlier: &Self) -> f64 {
        100.0 * (self.cpu_seconds - earlier.cpu_seconds) / SECONDS_PER_ROW as f64
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "--serve") {
        serve();
        return;
    }
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let boards = numbers.next().unwrap_or(500).min(4000) as u32;
    let seconds = numbers.next().unwrap_or(600).min(3600);
    let recording = Arc::new(record());

    let mut server = Command::new(std::env::current_exe().unwrap())
        .arg("--serve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let server_output = BufReader::new(server.stdout.take().unwrap());
    let address = server_output.lines().next().unwrap().unwrap();
    pin_to_core(1);

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    runtime.block_on(async {
        let shared_counts = start_duels(&address, boards / 2, recording).await;
        print_table(&shared_counts, server.id(), seconds).await;
    });
    // The clients are stopped before the server, so that they do not report its exit as a fault.
    drop(runtime);
    server.wait().unwrap();
}

/// Starts a pair of clients in each of `rooms` rooms, and returns the counts that they will add to.
async fn start_duels(
    address: &str,
    rooms: u32,
    recording: Arc<RecordedRound>,
) -> Arc<SharedCounts> {
    let shared_counts = Arc::new(SharedCounts::default());
    for room in 0..rooms {
        tokio::spawn(duel(
            address.to_owned(),
            room,
            recording.clone(),
            shared_counts.clone(),
        ));
        tokio::time::sleep(RAMP_UP / rooms).await;
    }
    // The measurements from the ramp-up are discarded.
    shared_counts.take();
    shared_counts
}

/// Measures for `seconds` seconds, and prints a Markdown table with a row for each minute.
async fn print_table(shared_counts: &SharedCounts, server_process: u32, seconds: u64) {
    println!(
        "| Second | Attacks | Relay, median | 99th percentile | Worst | Server's core | Memory | Clients' core | Rounds | Faults |"
    );
    let mut server_before = Usage::of_process(server_process);
    let mut clients_before = Usage::of_process(std::process::id());
    let mut all_relay_times = Vec::new();
    for row in 1..=seconds.div_ceil(SECONDS_PER_ROW) {
        tokio::time::sleep(Duration::from_secs(SECONDS_PER_ROW)).await;
        let server = Usage::of_process(server_process);
        let clients = Usage::of_process(std::process::id());
        let mut counts = shared_counts.take();
        println!(
            "| {} | {} | {:.0}% | {:.0} MB | {:.0}% | {} | {} |",
            row * SECONDS_PER_ROW,
            format_relay_times(&mut counts.relay_times),
            server.cpu_percent_since(&server_before),
            server.resident_megabytes,
            clients.cpu_percent_since(&clients_before),
            counts.rounds,
            counts.faults,
        );
        all_relay_times.extend(counts.relay_times);
        server_before = server;
        clients_before = clients;
    }
    println!("| All | {} |", format_relay_times(&mut all_relay_times));
}

/// Formats four table cells: the number of times, their median, their 99th percentile and their maximum.
fn format_relay_times(times: &mut [Duration]) -> String {
    times.sort_unstable();
    let percentile =
        |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    format!(
        "{} | {:.1} ms | {:.1} ms | {:.1} ms",
        times.len(),
        percentile(50),
        percentile(99),
        percentile(100)
    )
}
