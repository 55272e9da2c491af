forum: https://example.org/forum
