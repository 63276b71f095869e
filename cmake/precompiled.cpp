// A target needs a source. This one only carries the precompiled header.
