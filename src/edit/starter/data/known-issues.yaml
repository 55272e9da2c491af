# Write an issue once. It is listed as known from the release in `found` on, until the release
# in `fixed` lists it as resolved.

- id: profiler-empty-trace      # its anchor on the page
  title: Traces can be empty on the Rocket 20
  found: 1.1.0
  affects:                      # optional; shows the issue on these history pages
    components: [Profiler]
    gpus: [Acme Rocket 20]
  url: https://example.org/acme/issues/57
  text: |
    A program that exits within a second leaves an empty trace. Flush it as you go:

    ```bash
    acme-profile --flush ./my-program
    ```

- id: large-copy-hang
  title: Copies of more than 4 GiB can hang
  found: 1.0.0
  fixed: 1.1.0
  affects: {components: [Runtime]}
  text: Split the buffer into smaller copies.
  resolution: "`acmeCopy` now handles buffers of any size."   # shown in place of `text` once fixed
