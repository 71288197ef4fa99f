//! Echoes and the list of nodes, in memory and in Redis.
