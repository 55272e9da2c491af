# With no `component`, the entries are about the product as a whole.
added:
  - The first release, with a runtime, a compiler and a math library.
