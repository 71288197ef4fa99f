//! What is wrong with a command line is said in one line that names it.

use crate::serve;
use futures_util::future::join_all;
use plaza_tests::{Process, SECRET, binary, command, until};

const ANY_PORTS: [(&str, &str); 2] = [("PLAZA_LISTEN", "127.0.0.1:0"), ("PLAZA_ADMIN_LISTEN", "127.0.0.1:0")];

/// `words` are the arguments, and variables as `NAME=value`.
async fn assert_refused(words: &str, named: &str) {
    let (env, args): (Vec<_>, Vec<_>) =
        words.split(' ').partition(|word| word.starts_with(char::is_uppercase) && word.contains('='));
    let env: Vec<_> = ANY_PORTS.into_iter().chain(env.iter().filter_map(|word| word.split_once('='))).collect();
    let mut process = command(&args, &env).await;
    let said = process.stderr();
    assert!(matches!(process.exit_code(), Some(1 | 2)) && process.stdout().is_empty(), "{words}: {said}");
    assert!(said.lines().count() == 1 && said.starts_with("plaza: ") && said.contains(named), "{words}: {said}");
    assert!(!said.contains("sesame"), "{words} shows a secret: {said}");
}

#[tokio::test]
async fn a_bad_flag_or_variable_ends_start_up_with_one_line() {
    let cases = [
        ("serve --lisen 127.0.0.1:0", "--lisen"),
        ("sreve", "sreve"),
        ("--zones UTC,Mars/Olympus", "Mars/Olympus"),
        ("serve PLAZA_ZONES=Mars/Olympus", "Mars/Olympus"),
        ("serve --listen nowhere", "--listen nowhere"),
        ("serve --admin-listen 127.0.0.1:99999", "--admin-listen"),
        ("serve --beat-ms 0", "--beat-ms"),
        ("serve --seed many", "--seed"),
        ("serve --start-at teatime", "--start-at"),
        ("serve --start-at 0001-01-01T00:00:00Z", "--start-at"),
        ("serve --auth anyone", "--auth"),
        ("serve --auth token", "PLAZA_TOKEN_KEY"),
        ("serve --max-sockets 0", "--max-sockets"),
        ("serve --retired-lines missing.txt", "missing.txt"),
        ("serve --page missing", "--page"),
        ("serve --secret-file missing.key", "missing.key"),
        ("serve PLAZA_SECRET=sesame", "PLAZA_SECRET"),
        ("serve PLAZA_TOKEN_KEY=", "PLAZA_TOKEN_KEY"),
        ("serve PLAZA_LINK_KEY=sesame", "PLAZA_LINK_KEY"),
        ("serve RUST_LOG=plaza=loud", "RUST_LOG"),
        ("serve --redis redis://:sesame@127.0.0.1", "PLAZA_SECRET"),
        ("serve --redis :sesame@127.0.0.1 PLAZA_SECRET=sesame-sesame-sesame-sesame-sesame", "--redis"),
        (
            "node PLAZA_REDIS=redis://:sesame@127.0.0.1:port PLAZA_SECRET=sesame-sesame-sesame-sesame-sesame",
            "--redis: write it like redis://[USER:PASSWORD@]HOST:PORT[/DB], redis+sentinel://",
        ),
        (
            "serve --records-redis redis+sentinel://:sesame@127.0.0.1:1",
            "--records-redis: write it like redis+sentinel://[USER:PASSWORD@]HOST:PORT,HOST:PORT/MASTER",
        ),
        ("serve redis+sentinel://127.0.0.1:1/walks?sentinel_password=sesame", "redis+sentinel://"),
        ("serve PLAZA_ZONES=redis+cluster://:sesame@127.0.0.1:1,127.0.0.1:2", "redis+cluster://"),
        ("serve redis://:sesame@127.0.0.1", "redis://"),
        ("serve --listen redis://:sesame@127.0.0.1", "--listen"),
        ("gateway", "--redis"),
        ("node", "--redis"),
        ("gateway --start-at 2027-01-13T12:00:00Z", "--start-at"),
        ("token --sub ann", "PLAZA_TOKEN_KEY"),
        ("token --sub ann --age twelve", "--age"),
    ];
    join_all(cases.map(|(words, named)| assert_refused(words, named))).await;
}

#[tokio::test]
async fn a_busy_port_is_named_with_its_flag() {
    let first = serve(&[]).await;
    for (flag, address) in [("--listen", &first.address), ("--admin-listen", &first.admin_address)] {
        assert_refused(&format!("serve {flag} {address}"), address).await;
        assert_refused(&format!("serve {flag} {address}"), flag).await;
    }
}

#[tokio::test]
async fn with_no_command_it_serves_and_prints_where() {
    let process = Process::start(binary(), &[], &[&ANY_PORTS[..], &[("PLAZA_SECRET", SECRET)]].concat());
    until("the address to be printed", async || process.stdout().ends_with('\n')).await;
    let printed = process.stdout();
    let url = printed.strip_prefix("Plaza is open at ").unwrap().split(' ').next().unwrap();
    let endpoint: plaza_client::Endpoint = url.parse().unwrap();
    // Whoever is quick enough to connect before the node is linked waits for it.
    let mut connection = plaza_client::Connection::open(&endpoint).await.unwrap();
    assert_eq!(connection.join(plaza_tests::guest()).await.unwrap().collectors.len(), 1);
    assert!(endpoint.get("/").await.unwrap().to_ascii_lowercase().starts_with(b"<!doctype html>"));
}
