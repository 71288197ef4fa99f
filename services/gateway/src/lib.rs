//! Collectors' sockets and everything private to them.
