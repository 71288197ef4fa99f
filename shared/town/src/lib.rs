//! A town's map, routines and line book.
