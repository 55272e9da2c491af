- id: exit-hang
  title: "`orbit` hangs on exit"
  found: 1.0.0
  fixed: [1.0.1, 2.0.0]
  affects: {components: [Runtime], gpus: [Nova 100]}
  url: https://example.org/issues/1
  text: Stop it by hand.
  resolution: It now exits.
- {id: slow-start, title: The first launch is slow, found: [2.0.0], fixed: 3.0.0, text: Wait.}
