//! One thread of a process stops for good, as in a deadlock, while the others run on.

use crate::scene::turn;
use nix::sys::ptrace;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use plaza_client::Error;
use plaza_protocol::limits::SEATS;
use plaza_tests::{Cluster, Server, until};
use std::time::Duration;

/// Holds a thread as a debugger would, until its process ends.
fn stop_thread(server: &Server, name: &str) {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.pid())).unwrap().map(|entry| entry.unwrap().path());
    let mut named = threads.filter(|path| std::fs::read_to_string(path.join("comm")).unwrap().starts_with(name));
    let id = Pid::from_raw(named.next().unwrap().file_name().unwrap().to_str().unwrap().parse().unwrap());
    std::thread::spawn(move || {
        ptrace::seize(id, ptrace::Options::empty()).unwrap();
        ptrace::interrupt(id).unwrap();
        while let Ok(WaitStatus::PtraceEvent(..)) = waitpid(id, Some(WaitPidFlag::__WALL)) {}
    });
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_node_with_a_stuck_room_thread_exits_and_its_rooms_come_back_elsewhere() {
    let _turn = turn().await;
    let mut cluster = Cluster::start(1, 2, &[("PLAZA_THREADS", "2")]).await;
    let mut crowd = cluster.walkers(2).await;
    let busiest = cluster.busiest_node().await;
    let mut node = cluster.nodes.remove(busiest);

    stop_thread(&node, "actix-rt");
    until("the health check to fail", async || matches!(node.admin("/healthz").await, Err(Error::Status(503)))).await;
    assert_eq!(node.exited().await, Some(1));
    assert!(node.log().contains("the room thread has stalled"));

    cluster.linked().await;
    cluster.counted(2, 2 * SEATS).await;
    crate::scene::walk_on(&mut crowd).await;
    let counts = crowd.finish(Duration::from_secs(20)).await.counts;
    assert_eq!((counts.sockets_closed, counts.seats_lost), (0, 0));
}
