//! How gateways and nodes share rooms, as state machines.
