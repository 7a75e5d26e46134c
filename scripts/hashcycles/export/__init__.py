"""Hands implementations over: as directories for SUPERCOP or to work on, and as a library."""
