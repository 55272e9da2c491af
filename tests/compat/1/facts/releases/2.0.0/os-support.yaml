_new: &new [Nova 200, Nova 300]
rows:
  - {gpu: {where: {family: Nova}, except: [Nova 100]}, os: Pulsar, version: null, status: preview}
  - gpu: [*new, Nova 100]
    os: Comet
    version: 8.10
    kernel: [4.18, {name: 5.0, note: Optional.}]
    note: Needs *{{ FULL_NAME }}*.
  - {gpu: Dust Max+, os: Comet, version: 8.9, kernel: 4.19}
