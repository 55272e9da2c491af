# The release that it follows is not in this example.
date: 2026-07-15
