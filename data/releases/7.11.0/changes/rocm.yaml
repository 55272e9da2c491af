added:
  - "`.deb` and `.rpm` packages of the Core SDK."
  - Debugging tools for Linux.
