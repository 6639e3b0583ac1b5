"""Records of a community garden. Weights are whole grams until they are printed."""
