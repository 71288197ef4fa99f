//! The gateway's end of each link.

use crate::Gateway;
use plaza_cluster::NodeName;
use plaza_cluster::handshake::Role;
use plaza_link::{Link, LinkError, Pipe, Sender};
use std::rc::Rc;

/// Only to keep the log short, so forgetting them all is harmless.
const FAULTS_KEPT_MAX: usize = 256;

impl Gateway {
    /// Opens a link and carries it until it ends. The machine decides when to try again.
    pub(crate) async fn keep_link(self: Rc<Self>, node: NodeName) {
        let (link, sender) = match self.open_link(&node).await {
            Ok(opened) => opened,
            Err(error) => return self.could_not_link(&node, &error),
        };
        tracing::info!(%node, "linked");
        self.hub.borrow_mut().link_faults.remove(&node);
        let number = self.hub.borrow_mut().linked(&node, sender);
        if let Err(error) = link.run(|messages| self.hub.borrow_mut().hear(&node, number, messages)).await {
            tracing::info!(%node, "the link ended: {error}");
            self.config.metrics.count_link_failure(error.reason(true));
        }
        self.hub.borrow_mut().unlinked(&node, number);
    }

    async fn open_link(&self, node: &NodeName) -> Result<(Link, Sender), LinkError> {
        let pipe = match &self.config.own_node {
            Some(open) => open(),
            None => Pipe::dial(&node.0).await?,
        };
        let role = Role::Gateway(self.hub.borrow().id);
        let (_, link, sender) = pipe.shake_hands(&self.config.terms, role).await?;
        Ok((link, sender))
    }

    fn could_not_link(&self, node: &NodeName, error: &LinkError) {
        self.config.metrics.count_link_failure(error.reason(false));
        let mut hub = self.hub.borrow_mut();
        if hub.link_faults.len() >= FAULTS_KEPT_MAX {
            hub.link_faults.clear();
        }
        let fault = error.to_string();
        if hub.link_faults.insert(node.clone(), fault.clone()).as_ref() != Some(&fault) {
            tracing::warn!(%node, "cannot link: {fault}");
        }
        hub.drive(|machine, now| machine.unlinked(node, now));
    }
}
