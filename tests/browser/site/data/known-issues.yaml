- id: hang
  title: A `hang`
  found: 1.0.0
  fixed: 2.0.0
  affects: {gpus: [Plain]}
  text: It hangs. See [the tabs](/markup#tabs).
