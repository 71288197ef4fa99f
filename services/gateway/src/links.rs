//! The gateway's end of each link.

use crate::Gateway;
use plaza_cluster::NodeName;
use plaza_cluster::handshake::Role;
use plaza_cluster::link::{ToGateway, ToNode};
use plaza_link::{Link, LinkError, Pipe, Sender};
use plaza_world::GatewayId;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Only to keep the log short, so forgetting them all is harmless.
const FAULTS_KEPT_MAX: usize = 256;

/// Opens a link to the node in this process.
pub type OwnNode = Box<dyn Fn(GatewayId) -> Ends>;
type Ends = (Link<ToGateway>, Sender<ToNode>);

#[derive(Default)]
pub(crate) struct Links {
    /// Each with a number, since a node's new link may open before its old one is seen to close.
    open: FxHashMap<NodeName, (u64, Sender<ToNode>)>,
    last_number: u64,
    /// Why each node last refused a link, so that it is logged once.
    faults: FxHashMap<NodeName, String>,
}

impl Links {
    pub fn send(&self, node: &NodeName, message: ToNode) {
        if let Some((_, sender)) = self.open.get(node) {
            sender.send(message);
        }
    }

    pub fn cut(&mut self, node: &NodeName) {
        self.open.remove(node);
    }

    fn add(&mut self, node: &NodeName, sender: Sender<ToNode>) -> u64 {
        tracing::info!(%node, "linked");
        self.faults.remove(node);
        self.last_number += 1;
        self.open.insert(node.clone(), (self.last_number, sender));
        self.last_number
    }

    fn is_current(&self, node: &NodeName, number: u64) -> bool {
        self.open.get(node).is_some_and(|(current, _)| *current == number)
    }

    fn log_fault(&mut self, node: &NodeName, error: &LinkError) {
        if self.faults.len() >= FAULTS_KEPT_MAX {
            self.faults.clear();
        }
        let fault = error.to_string();
        if self.faults.insert(node.clone(), fault.clone()).as_ref() != Some(&fault) {
            tracing::warn!(%node, "cannot link: {fault}");
        }
    }
}

/// Opens a link and carries it until it ends. The machine decides when to try again.
pub(crate) async fn keep(gateway: Rc<Gateway>, node: NodeName) {
    let (driver, metrics) = (|| gateway.driver.borrow_mut(), &gateway.config.metrics);
    let (link, sender) = match open(&gateway, &node).await {
        Ok(opened) => opened,
        Err(error) => {
            metrics.count_link_failure(error.reason(false));
            driver().links.log_fault(&node, &error);
            return driver().route(|router, now| router.unlinked(&node, now));
        }
    };
    let number = driver().links.add(&node, sender);
    let is_current = || driver().links.is_current(&node, number);
    driver().route(|router, now| router.linked(&node, now));
    let hear = |messages| {
        if is_current() {
            driver().hear(&node, messages);
        }
    };
    if let Err(error) = link.run(hear).await {
        tracing::info!(%node, "the link ended: {error}");
        metrics.count_link_failure(error.reason(true));
    }
    if is_current() {
        driver().links.cut(&node);
        driver().route(|router, now| router.unlinked(&node, now));
    }
}

async fn open(gateway: &Gateway, node: &NodeName) -> Result<Ends, LinkError> {
    if let Some(open) = &gateway.config.own_node {
        return Ok(open(gateway.id));
    }
    let pipe = Pipe::dial(&node.0).await?;
    let (_, link, sender) = pipe.shake_hands(&gateway.config.terms, Role::Gateway(gateway.id)).await?;
    Ok((link, sender))
}
