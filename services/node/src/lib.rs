//! Room and townsperson actors.
